"""Whatever a file holds, reading it gives a result or a one-line OwnerError that names it."""

import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.api.settings import Settings
from gofish_plugin.config import bundled
from gofish_plugin.config.languages import load_languages
from gofish_plugin.config.manifest import load_manifest
from gofish_plugin.config.recipes import load_recipes
from gofish_plugin.config.settings import load_settings, read_icon
from tests.config.support import ITEMS, write

TEXTS = b'won: "{player} wins"\ncards: Take {count}\ncards_one: a card\n'
TOKENS = [*"\n\r\t :#-,[]{}\"'\\&*!|>?%.09\0\x85\xa0\u2028\ufeffé", ": ", "- ", "---\n", "{wood}", "null"]


def png():
    Image.linear_gradient("L").resize((8, 8)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


READERS = {
    "server.yml": (bundled.SERVER_YML.read_bytes(), lambda data: load_settings(data, create=False)),
    "plugin.yml": (bundled.PLUGIN_YML.read_bytes(), lambda data: load_manifest(data / "plugin.yml")),
    "lang/fr.yml": (TEXTS, load_languages),
    "server-icon.png": (png(), lambda data: read_icon(Settings(), data)),
    **{
        f"recipes/{name}": ((bundled.RECIPES / name).read_bytes(), lambda data: load_recipes(data, ITEMS))
        for name in ("game_chair.yml", "planks.yml")
    },
}


@st.composite
def edited(draw, sample):
    content = bytearray(sample)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        insertion = draw(st.sampled_from(TOKENS).map(str.encode) | st.binary(max_size=2))
        content[start : start + draw(st.integers(0, 6))] = insertion
    return bytes(content)


@pytest.mark.parametrize("name", READERS)
@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_a_result_or_an_owner_error(name, data, tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "LANGUAGES", write(tmp_path / "built-in/en/game.yml", TEXTS).parents[1])
    sample, read = READERS[name]
    soup = st.lists(st.sampled_from(TOKENS)).map("".join).map(str.encode)
    path = write(tmp_path / name, data.draw(edited(sample) | soup | st.binary()))
    try:
        result = read(tmp_path)
    except OwnerError as error:
        assert str(error).startswith(str(path))
        assert len(str(error).splitlines()) == 1
    else:
        assert result is not None
