from pathlib import Path

import pytest

import cardroom
from cardroom.config.manifest import load_manifest
from tests import plugins
from tests.cardroom.config.support import refusal, write

HEAD = (
    "name: Demo\nversion: 1.10\nmain: demo.Demo\npermissions: {Demo.Use: {default: 'TRUE'}, demo.admin: }\n"
)
ROOT = Path(__file__).parents[3]


def test_the_plugins_own_manifest():
    manifest = plugins.MANIFEST
    assert plugins.PLUGIN_YML.read_bytes() == (ROOT / "plugin.yml").read_bytes()
    assert manifest.version == cardroom.VERSION
    assert manifest.commands["gofish"].subcommands["bot"].subcommands["add"].arguments == "[level]"
    assert manifest.permissions["gofish.admin"].default == "op"


def test_papers_keys_and_spellings(tmp_path):
    rest = """
api-version: 1.20
authors: [a, b]
website: https://demo.example
commands:
  Demo: {permission: demo.use, aliases: D, usage: /<command>, permission-message: No}
"""
    manifest = load_manifest(write(tmp_path / "plugin.yml", HEAD + rest))
    assert (manifest.version, manifest.api_version) == ("1.10", "1.20")
    assert manifest.commands["demo"].aliases == ("d",)
    assert [permission.default for permission in manifest.permissions.values()] == [True, "op"]


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("b: {}", "needs a `permission:`"),
        ("b: {permission: demo.usr}", "Did you mean 'demo.use'?"),
        ("b: {permission: demo.use, subcommands: {c: {permission: other}}}", "not declared"),
        ("b: {permission: demo.use, aliases: [a]}", "is taken"),
        ("b c: {permission: demo.use}", "one word"),
        ("b: {permission: demo.use, arguments: [x]}", "quotes"),
        ("b: {permission: demo.use, arguments: '<x'}", "<required>"),
        ("b: {permission: demo.use, arguments: '[x] <y>'}", "required ones before"),
        ("b: {permission: demo.use, arguments: '<x...> <y>'}", "only the last"),
        ("b: {permission: demo.use, arguments: '<x> [x]'}", "its own name"),
    ],
)
def test_mistakes_name_the_line_and_the_fix(tmp_path, command, advice):
    path = write(tmp_path / "plugin.yml", f"{HEAD}commands:\n  a: {{permission: demo.use}}\n  {command}")
    message = refusal(load_manifest, path)
    assert "plugin.yml, line 7: " in message
    assert advice in message
