"""The source and the English texts agree: no key is missing, lacks an argument, or is left unused."""

import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
import yaml

import gofish_plugin
from cardroom.api import WOODS
from cardroom.testing.room import NO_FILES
from gofish_plugin.bots import LEVELS
from gofish_plugin.rules import Rank
from gofish_plugin.rules.game import Reason
from gofish_plugin.state.outcome import Ending, Tally
from tests import plugins

PACKAGE = Path(gofish_plugin.__file__).parent
GAME = yaml.safe_load((PACKAGE / "lang/en/game.yml").read_text("utf-8"))
RESULTS = ["won", "drawn", "abandoned", "refunded"]

# What can fill the gap in each key that is put together as the plugin runs.
FAMILIES = {
    "wood.": WOODS,
    "rank.": [rank.symbol.lower() for rank in Rank],
    "level.": LEVELS,
    "rules.": range(1, 8),
    "ask.": get_args(Reason),
    "over.": RESULTS,
    "notice.": RESULTS,
    "stakes.terms_": ["win", "draw", "absence", "pause", "limit"],
    "stats.top_": ["people", "bots"],
    "admin.state_": ["match", "board", "bare"],
    "admin.ending_": get_args(Ending),
}
KEY_POSITION = {"Phrase": 0, "Refusal": 0, "Label": 1, "send": 3}


def keys_in(node, scope):
    """Every key that an expression can be."""
    match node:
        case ast.Constant(str(key)) if re.fullmatch(r"[a-z]+\.\w+", key):
            return [key]
        case ast.JoinedStr([ast.Constant(start), _]):
            return [f"{start}{rest}" for rest in FAMILIES[start]]
        case ast.IfExp(_, one, other):
            return keys_in(one, scope) + keys_in(other, scope)
        case ast.Tuple(parts):
            return [key for part in parts for key in keys_in(part, scope)]
        case ast.Name(name):
            sources = [
                one.value if isinstance(one, ast.Assign) else one.iter
                for one in ast.walk(scope)
                if isinstance(one, ast.Assign | ast.For)
                and name in re.findall(r"\w+", ast.unparse(getattr(one, "target", None) or one.targets[0]))
            ]
            return [key for source in sources for key in keys_in(source, scope)]
    return []


def uses():
    """Each key in the plugin's source, with the names of the arguments that go with it."""
    for path in PACKAGE.rglob("*.py"):
        for scope in ast.parse(path.read_text("utf-8")).body:
            for call in (node for node in ast.walk(scope) if isinstance(node, ast.Call)):
                position = KEY_POSITION.get(ast.unparse(call.func).rpartition(".")[2])
                if position is not None:
                    # The only arguments that are unpacked with a literal key are a tally's.
                    names = {
                        name for one in call.keywords for name in ([one.arg] if one.arg else Tally._fields)
                    }
                    yield from ((key, names) for key in keys_in(call.args[position], scope))


def help_keys(specs, path="help"):
    for name, spec in specs.items():
        yield from help_keys(spec.subcommands, f"{path}.{name}") if spec.subcommands else [f"{path}.{name}"]


@pytest.fixture(scope="module")
def config():
    return plugins.config(NO_FILES, create=False)


def test_every_key_exists_and_is_given_what_its_text_needs(config):
    templates = config.languages.default.templates
    for key, given in uses():
        for text in (templates[key], templates.get(f"{key}_one", "")):
            assert {name for _, name, _, _ in Formatter().parse(text) if name} <= given, key


def test_no_text_is_unused_and_every_command_has_its_help(config):
    helps = set(help_keys(plugins.MANIFEST.commands))
    assert {key.removesuffix("_one") for key in GAME} - {key for key, _ in uses()} == helps
