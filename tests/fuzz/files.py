"""Whatever an owner's file holds, reading it gives a result, or one line that names the file."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from gofish_plugin.api.errors import OwnerError
from gofish_plugin.api.text import Phrase
from gofish_plugin.config import bundled
from gofish_plugin.config.languages import load_languages
from gofish_plugin.config.manifest import load_manifest
from gofish_plugin.config.recipes import load_recipes
from gofish_plugin.config.settings import load_settings
from tests.config.support import ITEMS, write


class File:
    name = ""

    def __init__(self):
        self._scratch = TemporaryDirectory()
        self.folder = Path(self._scratch.name)

    def run(self, data):
        path = write(self.folder / self.name, data)
        try:
            self.read()
        except OwnerError as error:
            assert str(error).startswith(str(path)), error
            assert len(str(error).splitlines()) == 1, error


class Settings(File):
    name = "server.yml"

    def seeds(self):
        lines = bundled.SERVER_YML.read_bytes().splitlines(keepends=True)
        template = b"".join(line for line in lines if not line.lstrip().startswith(b"#"))
        addresses = b"database: postgresql://a:b@[::1]:1/c\nsession_server: http://localhost:1\n"
        return [*template.split(b"\n\n"), addresses, b'\xef\xbb\xbfPORT: "1" # one\r\n']

    def read(self):
        load_settings(self.folder, create=False)


class Manifest(File):
    name = "plugin.yml"

    def seeds(self):
        short = b"""name: A
version: 1
main: a.B
commands:
  a: {permission: a.b, aliases: c, subcommands: {d: {permission: a.b, arguments: "<e> [f...]"}}}
permissions:
  a.b: {description: G, default: op}
"""
        return [short, bundled.PLUGIN_YML.read_bytes()]

    def read(self):
        load_manifest(self.folder / self.name)


class Recipes(File):
    name = "recipes/game_chair.yml"

    def __init__(self):
        super().__init__()
        self._built_in = (
            self.folder / "built-in"
        )  # one, to overlap with: reading all would be most of the work
        self._built_in.mkdir()
        shutil.copy(bundled.RECIPES / "stick.yml", self._built_in)

    def seeds(self):
        return [b"enabled: false", *(path.read_bytes() for path in sorted(bundled.RECIPES.iterdir()))]

    def read(self):
        with patch.object(bundled, "RECIPES", self._built_in):
            load_recipes(self.folder, ITEMS)


class Texts(File):
    name = "lang/fr.yml"
    ENGLISH = b'game.won: "{player} wins"\ncards: Take {count}\ncards_one: a card\nplain: "{{\\u00e9}}"\n'

    def __init__(self):
        super().__init__()
        self._built_in = write(self.folder / "built-in/en/game.yml", self.ENGLISH).parents[1]

    def seeds(self):
        return [self.ENGLISH, b"game:\n  won: |\n    {player}\n"]

    def read(self):
        with patch.object(bundled, "LANGUAGES", self._built_in):
            french = load_languages(self.folder).pick("fr")
        for key in french.templates:
            for span in french.text(Phrase(key, player="Ann", count=1)):
                span.text.encode()
