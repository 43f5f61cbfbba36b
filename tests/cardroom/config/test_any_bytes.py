"""Whatever a file holds, reading it gives a result or a one-line OwnerError that names it."""

import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from cardroom.api import OwnerError, Settings
from cardroom.config import languages as language_files
from cardroom.config.languages import load_languages
from cardroom.config.manifest import load_manifest
from cardroom.config.settings import read_icon
from tests import plugins
from tests.cardroom.config.support import ITEMS, write

TEXTS = b'won: "{player} wins"\ncards: Take {count}\ncards_one: a card\n'
TOKENS = [*"\n\r\t :#-,[]{}\"'\\&*!|>?%.09\0\x85\xa0\u2028\ufeffé", ": ", "- ", "---\n", "{wood}", "null"]


def png():
    Image.linear_gradient("L").resize((8, 8)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


READERS = {
    "server.yml": (plugins.SERVER_YML, lambda data: plugins.settings(data, create=False)),
    "plugin.yml": (plugins.PLUGIN_YML.read_bytes(), lambda data: load_manifest(data / "plugin.yml")),
    "lang/fr.yml": (TEXTS, load_languages),
    "server-icon.png": (png(), lambda data: read_icon(Settings(), data)),
    **{
        f"recipes/{name}.yml": (plugins.RECIPES[name].read_bytes(), lambda data: plugins.recipes(data, ITEMS))
        for name in ("game_chair", "planks")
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
    monkeypatch.setattr(
        language_files, "HOST_TEXTS", write(tmp_path / "built-in/en/game.yml", TEXTS).parents[1]
    )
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
