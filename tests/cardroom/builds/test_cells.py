from collections import Counter

import numpy as np
import pytest

from cardroom.builds.cells import counted, renumbered


@pytest.mark.parametrize("kinds", [(), (1,), (300,), (1, 300, 1, 2, 1, 1)])
def test_sections_of_one_block_give_what_a_plain_pass_gives(kinds):
    random = np.random.default_rng(1)
    sections = [random.integers(3) + random.integers(count, size=4096) for count in kinds]
    cells = np.array(sections, np.uint16).reshape(-1, 16, 16)
    numbers = random.permutation(400).astype(np.uint16)
    assert list(counted(cells).items()) == sorted(Counter(cells.ravel().tolist()).items())
    assert np.array_equal(renumbered(cells, numbers), numbers[cells])
