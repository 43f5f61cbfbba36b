from collections import Counter

import pytest

from tests.safety import sabotage
from tests.safety.referee import Violation
from tests.safety.secrecy import Plan, compare

SEEDS = (0, 1, 2, 7, 8)
MESSAGES = ("MapPatch", "Sound", "Suggestions", "ChatLine", "ShowBar", "WindowItems", "AddItem", "Title")


def test_hidden_cards_change_no_byte_that_a_viewer_or_a_bystander_is_sent():
    assert {plan.people + plan.bots for plan in map(Plan.of, SEEDS)} == {2, 3, 4}
    happened = sum(map(compare, SEEDS), Counter())
    assert happened["other ranks hidden"] > happened["ask"] / 2
    for what in "pause", "result", "ask by a bot", "ask by clicks", *(f"message: {one}" for one in MESSAGES):
        assert happened[what], what


@pytest.mark.parametrize(
    ("leak", "message"),
    [
        (sabotage.hint_in_a_sound, "Sound"),
        (sabotage.hint_in_a_picture, "MapPatch"),
        (sabotage.hint_in_a_mat, "Window"),
    ],
)
def test_a_deliberate_leak_is_found(leak, message):
    with leak(), pytest.raises(Violation, match=f"can tell the deals apart: .{message}"):
        compare(0)
