import pytest

from tests.safety.crash import CrashTest
from tests.safety.referee import Violation


def test_kills_around_a_staked_match_lose_nothing(tmp_path):
    test = CrashTest(tmp_path, seed=0)
    test.round("deal", "once shown")
    test.round("start-up", None)
    test.round("ask", "after the click")
    test.round("resume", "while writing")
    test.round("payout", "once committed")
    happened = test.finish()
    assert happened["kill"] == 5
    assert happened["pause"] == happened["pot won"] + happened["pot returned"] == 1
    assert happened["news shown"] and happened["inventory shown"]


@pytest.mark.parametrize(
    ("fault", "step", "verdict"),
    [
        ("split_sql_commit", "offer", "items were lost or copied"),
        ("pay_twice", "payout", "items were lost or copied, with the ledger's consent"),
    ],
)
def test_a_deliberate_fault_is_found(tmp_path, fault, step, verdict):
    test = CrashTest(tmp_path, seed=0, fault=fault)
    with pytest.raises(Violation, match=verdict):
        test.round(step, "once committed")
