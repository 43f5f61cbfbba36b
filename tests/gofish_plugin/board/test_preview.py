from random import Random

import numpy as np
import pytest
from PIL import Image

from gofish_plugin import preview
from tests import plugins

ENGLISH = plugins.languages().pick("en")


def test_the_gif_plays_the_seeded_match_through_to_its_result(tmp_path):
    preview.write_preview(tmp_path / "match", players=3, seed=1, language=ENGLISH)
    frames = list(preview._frames(3, Random(1), ENGLISH))
    with Image.open(tmp_path / "match") as gif:
        assert (gif.format, gif.size) == ("GIF", (384, 384))
        assert gif.n_frames > 100
        gif.seek(gif.n_frames - 1)
        assert np.array_equal(gif.convert("RGB"), preview.as_image(frames[-1][0]).convert("RGB"))


def test_too_many_players_write_nothing(tmp_path):
    with pytest.raises(ValueError, match="2 to 4 players"):
        preview.write_preview(tmp_path / "match.gif", players=5, seed=1, language=ENGLISH)
    assert not any(tmp_path.iterdir())
