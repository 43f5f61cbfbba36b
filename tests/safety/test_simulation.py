import pytest

from tests.safety import sabotage
from tests.safety.referee import Violation
from tests.safety.simulate import run_world

CLICKS = ("Pick", "QuickMove", "Swap", "Throw", "DropCursor", "DragStart", "Gather", "Idle")
# About a third of what two worlds usually have.
AT_LEAST = {
    "staked deal": 10, "pot won": 6, "pot returned": 2, "pot played": 4, "pot played_out": 2, "pause": 4,
    "resume": 2, "resignation": 4, "parcel": 5, "parcel delivered": 5, "ask by clicks": 30,
    "lost connection": 5, "crash": 6, "crash that loses a save": 2, "action with saves waiting": 500,
    "news shown": 800, "draw shown": 150, "hand in chat": 60, "hand on a board": 1000, "hand suggested": 10,
    "consent": 20, "stalled link": 30, "clock step": 3, "rename": 2,
    "block placed": 4, "block returned": 1, "door swung": 4, "scenery broken": 2,
    "inventory shown": 500, **{f"click: {click}": 50 for click in CLICKS},
}  # fmt: skip


def test_random_play_breaks_no_promise_and_reaches_every_case():
    happened = run_world(seed=0) + run_world(seed=1)
    assert {what: happened[what] for what, least in AT_LEAST.items() if happened[what] < least} == {}


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        (sabotage.split_commit, "items were lost or copied"),
        (sabotage.pay_twice, "items were lost or copied, with the ledger's consent"),
        (sabotage.pay_the_loser, "items went to the wrong player"),
        (sabotage.show_before_saving, "not saved"),
        (sabotage.show_next_hand, "cards that are not saved as theirs"),
        (sabotage.scenery_is_lawn, "was broken, and not by an operator"),
        (sabotage.scenery_pays_operators, "with the ledger's consent: {'stone': 1}"),
        (sabotage.trust_the_servers_clock, "was not shown the pot"),
    ],
)
def test_a_deliberate_fault_is_found_and_its_seed_given(fault, verdict):
    with fault(), pytest.raises(Violation, match=verdict) as failure:
        run_world(seed=1)
    assert "python -m tests.safety.simulate --seed 1 " in failure.value.__notes__[-1]


def test_a_pot_that_can_never_end_is_found():
    with sabotage.never_settle(), pytest.raises(Violation, match="never end"):
        for seed in range(1, 20):  # until a world ends with a pot paused
            run_world(seed, actions=600)


def test_a_seed_replays_the_same_world():
    assert run_world(seed=2, actions=400) == run_world(seed=2, actions=400)
