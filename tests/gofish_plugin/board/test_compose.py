import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from cardroom.api import SIZE, Image, Sprite, compose
from tests.gofish_plugin.board.screen import apply, blank, patches


def noise(seed, width, height, lowest):
    return Image(np.random.default_rng(seed).integers(lowest, 5, (height, width), dtype=np.uint8))


lengths, places = st.integers(1, 200), st.integers(-150, SIZE + 20)
sprites = st.builds(
    Sprite, st.builds(noise, st.integers(0, 9), lengths, lengths, st.integers(0, 1)), places, places
)


@st.composite
def pictures(draw):
    """Drawn from one pool, so that sprites stay, repeat and change order."""
    pool = draw(st.lists(sprites, min_size=1, max_size=8))
    return draw(st.lists(st.lists(st.sampled_from(pool), max_size=10).map(tuple), min_size=2, max_size=4))


def plainly(picture):
    margin = 250
    canvas = np.zeros((SIZE + 2 * margin,) * 2, np.uint8)
    for image, x, y in picture:
        rows, columns = np.nonzero(image.pixels)
        canvas[rows + y + margin, columns + x + margin] = image.pixels[rows, columns]
    return canvas[margin:-margin, margin:-margin]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(pictures())
def test_patches_always_lead_to_the_new_picture(sequence):
    screen, old = blank(), None
    for new in sequence:
        assert np.array_equal(compose(new), plainly(new))
        assert np.array_equal(apply(screen, patches(old, new)), compose(new))
        old = new


def test_a_new_viewer_gets_nine_whole_tiles():
    assert [patch[:5] for patch in patches(None, ())] == [(tile, 0, 0, 128, 128) for tile in range(9)]


def test_only_what_changed_is_sent():
    ground, spot = Sprite(noise(0, SIZE, SIZE, 1), 0, 0), noise(1, 10, 6, 0)
    sent = patches((ground, Sprite(spot, 5, 5)), (ground, Sprite(spot, 300, 140)))
    assert [patch[:5] for patch in sent] == [(0, 5, 5, 10, 6), (5, 44, 12, 10, 6)]


def test_neighbours_share_a_packet():
    spot = noise(1, 10, 6, 0)
    assert [patch[:5] for patch in patches((), (Sprite(spot, 0, 0), Sprite(spot, 12, 0)))] == [
        (0, 0, 0, 22, 6)
    ]


def test_an_image_drawn_again_is_no_change():
    assert patches((Sprite(noise(3, 9, 4, 0), 1, 1),), (Sprite(noise(3, 9, 4, 0), 1, 1),)) == []


def test_the_same_bytes_in_another_shape_are_another_image():
    assert Image(np.ones((2, 3), np.uint8)) is not Image(np.ones((3, 2), np.uint8))
