import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_fuzz_target_still_runs_its_seeds(name):
    target = TARGETS[name]()
    seeds = list(target.seeds())
    assert seeds
    for seed in [b"", *seeds]:
        target.run(seed)
