from tests.network import chaos


def test_a_short_storm_loses_nothing(cluster, tmp_path):
    counts = chaos.run(cluster, tmp_path, seed=1, switches=10, pairs=2, longest=0.5)
    assert all(counts[what] for what in ("kills", "freezes", "database restarts", "switches"))
