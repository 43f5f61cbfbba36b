"""Whatever an owner's file holds, reading it gives a result, or one line that names the file."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from cardroom.api import OwnerError, Phrase
from cardroom.config import languages as language_files
from cardroom.config.languages import load_languages
from cardroom.config.manifest import load_manifest
from cardroom.items.recipe_files import load_recipes
from tests import plugins
from tests.cardroom.config.support import ITEMS, write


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
        lines = plugins.SERVER_YML.splitlines(keepends=True)
        template = b"".join(line for line in lines if not line.lstrip().startswith(b"#"))
        addresses = b"database: postgresql://a:b@[::1]:1/c\nsession_server: http://localhost:1\n"
        return [*template.split(b"\n\n"), addresses, b'\xef\xbb\xbfPORT: "1" # one\r\n']

    def read(self):
        plugins.settings(self.folder, create=False)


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
        return [short, plugins.PLUGIN_YML.read_bytes()]

    def read(self):
        load_manifest(self.folder / self.name)


class Recipes(File):
    name = "recipes/game_chair.yml"

    def seeds(self):
        return [b"enabled: false", *(path.read_bytes() for path in plugins.RECIPES.values())]

    def read(self):
        # One built-in recipe to overlap with: reading all would be most of the work.
        load_recipes({"stick": plugins.RECIPES["stick"]}, self.folder, ITEMS)


class Texts(File):
    name = "lang/fr.yml"
    ENGLISH = b'game.won: "{player} wins"\ncards: Take {count}\ncards_one: a card\nplain: "{{\\u00e9}}"\n'

    def __init__(self):
        super().__init__()
        self._built_in = write(self.folder / "built-in/en/game.yml", self.ENGLISH).parents[1]

    def seeds(self):
        return [self.ENGLISH, b"game:\n  won: |\n    {player}\n"]

    def read(self):
        with patch.object(language_files, "HOST_TEXTS", self._built_in):
            french = load_languages(self.folder).pick("fr")
        for key in french.templates:
            for span in french.text(Phrase(key, player="Ann", count=1)):
                span.text.encode()
