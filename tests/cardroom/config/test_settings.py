import io
import os
import random

import msgspec
import pytest
import yaml
from PIL import Image, PngImagePlugin

from cardroom.config.document import MAX_BYTES
from cardroom.config.load import check_items
from cardroom.config.settings import read_icon, read_proxy_secret
from tests import plugins
from tests.cardroom.config.support import ITEMS, refusal, write
from tests.plugins import Settings


@pytest.fixture
def load(tmp_path):
    def load(content):
        write(tmp_path / "server.yml", content)
        return plugins.settings(tmp_path, create=False)

    return load


def test_the_template_lists_every_default():
    defaults = msgspec.json.decode(msgspec.json.encode(Settings()))
    del defaults["session_server"]
    assert yaml.safe_load(plugins.SERVER_YML) == defaults


def test_create_writes_a_private_template_once(tmp_path):
    data = tmp_path / "new" / "data"
    assert plugins.settings(data, create=True) == plugins.settings(data, create=False) == Settings()
    assert (data / "server.yml").read_bytes() == plugins.SERVER_YML
    assert os.name != "posix" or (data / "server.yml").stat().st_mode & 0o077 == 0
    write(data / "server.yml", "port: 1")
    assert plugins.settings(data, create=True).port == 1


def test_without_create_nothing_is_written(tmp_path):
    assert plugins.settings(tmp_path / "data", create=False) == Settings()
    assert not list(tmp_path.iterdir())


def test_an_unusable_folder_is_one_line(tmp_path):
    file = write(tmp_path / "file", "")
    assert str(file) in refusal(plugins.settings, file / "data", create=True)
    (tmp_path / "link").symlink_to(tmp_path / "unmounted")
    assert "cannot write to the data folder" in refusal(plugins.settings, tmp_path / "link", create=True)


def test_other_names_for_the_file(tmp_path):
    write(tmp_path / "server.yml.txt", "port: 1")
    assert "Rename it to server.yml" in refusal(plugins.settings, tmp_path, create=True)
    (tmp_path / "server.yml.txt").rename(tmp_path / "Server.yaml")
    assert plugins.settings(tmp_path, create=True).port == 1
    write(tmp_path / "server.yml", "")
    assert "Keep one" in refusal(plugins.settings, tmp_path, create=False)


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "world:\nproxy: {}\n", "\ufeff"])
def test_empty_means_the_defaults(load, text):
    assert load(text) == Settings()


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("\ufeffhost: 0.0.0.0\r\nport: 1\r\n", "host", "0.0.0.0"),
        ("host: '::'", "host", "::"),
        ('port: "25570"', "port", 25570),
        ("port: 010", "port", 10),
        ("port:\t7 #mine", "port", 7),
        ("---\nport: 7\n---\n", "port", 7),
        ("Max-Players: 20.0", "max_players", 20),
        ("online-mode: 'FALSE'", "online_mode", False),
        ("online_mode: no", "online_mode", False),
        ("motd: 123", "motd", "123"),
        ("motd: no", "motd", "no"),
        ("motd: 12:30", "motd", "12:30"),
        ("motd: Café # a comment", "motd", "Café"),
        ("motd: 'Table #1'", "motd", "Table #1"),
        ("motd:", "motd", ""),
        ("language: no", "language", "no"),
        ("room: Room-2", "room", "room-2"),
        ("tables: {bot_seconds: .5}", "tables.bot_seconds", 0.5),
        ("proxy: {mode: Velocity}", "proxy.mode", "velocity"),
        ("world: {starter_kit: {'Minecraft:Oak_Planks': '3'}}", "world.starter_kit", {"oak_planks": 3}),
        ("world:\n  ration:\n", "world.ration", {}),
        ("stakes: {barred: Gold Ingot}", "stakes.barred", ("gold_ingot",)),
        ("stakes:\n  barred:\n  - minecraft:cod\n  - DIAMOND", "stakes.barred", ("cod", "diamond")),
        ("database: postgres://u:p%40@db:5432/x", "database", "postgresql://u:p%40@db:5432/x"),
        ("database: postgresql:///x?host=/run/pg", "database", "postgresql:///x?host=/run/pg"),
        ("database: postgresql://u@/x?host=/run/pg", "database", "postgresql://u@/x?host=/run/pg"),
        ("session_server: http://127.0.0.1:8080/", "session_server", "http://127.0.0.1:8080"),
        ("session_server: http://[::1]:8080", "session_server", "http://[::1]:8080"),
    ],
)
def test_as_people_type_it(load, text, key, value):
    found = load(text)
    for name in key.split("."):
        found = getattr(found, name)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("port: 1\nmax_player: 3", 2, "Did you mean 'max_players'?"),
        ("server-port: 3", 1, "Did you mean 'port'?"),
        ("world:\n  raduis: 64", 2, "Did you mean 'radius'?"),
        ("view-distance: 3", 1, "under `world:`"),
        ("stakes.enabled: false", 1, "under `stakes:`"),
        ("max_players: 1\n\nMax-Players: 2", 3, "already set on line 1"),
        ("world:\n ration:\n  cod: 1\n  minecraft:cod: 2", 4, "already set on line 3"),
        ("port: 70000", 1, "from 0 to 65535"),
        ("port: 12:30", 1, "whole number"),
        ("port:", 1, "not empty"),
        ("max_players: 1.000", 1, "whole number"),
        ("tables:\n  bot_seconds: 1,5", 2, "such as 1.5"),
        ("tables:\n  bot_seconds: nan", 2, "such as 1.5"),
        ("online_mode: flase", 1, "true or false"),
        ("online_mode:", 1, "true or false"),
        ("stakes: false", 1, "`key: value`"),
        ("proxy:\n  mode: bungee", 2, "bungeeguard"),
        ("host:", 1, "127.0.0.1"),
        ("host: 0.0.0.0:25565", 1, "no port"),
        ("metrics:\n  enabled: true\n  port: 25565", 3, "players' port"),
        ("motd: Table #1", 1, "quotes"),
        ("motd: Go Fish: come in", 1, "quotes"),
        ("motd: &6Gold", 1, "quotes"),
        ("motd: [EU] Cards", 1, "quotes"),
        ('port: 1\nmotd: "open\nhost: a\n', 2, "Close the quote"),
        (f"motd: {'x' * 257}", 1, "at most 256"),
        ('icon: "C:\\Users\\me.png"', 1, "backslash"),
        ("world:\n\tradius: 64", 2, "not tabs"),
        ("metrics:\n\xa0\xa0port: 1", 2, "no-break space"),
        ("port:\xa01", 1, "no-break space"),
        ("port=25565", 1, "`key: value`"),
        ("host: a\nport:1\nmotd: b", 2, "a colon and a space"),
        ("```yaml\nport: 1\n```", 1, "backticks"),
        ("port: 1\n---\nport: 2", 3, "second document"),
        ("motd: é\nport: \x01", 2, "control character"),
        ("port: 1\nmotd: café".encode("cp1252"), 2, "UTF-8"),
        ("port: 1".encode("utf-16"), 1, "UTF-8"),
        ("a: &a [x, x]\nb: [*a, *a]", 1, "aliases"),
        ("motd: !!python/name:os.getcwd", 1, "tags"),
        ("[" * 20 + "]" * 20, 1, "levels deep"),
        pytest.param("[" * 100_000, 1, "nest", id="deeper than the stack"),
        ("session_server: http://accounts.example", 1, "https://"),
        ("session_server: http://127.0.0.1.example", 1, "https://"),
        ("session_server: https://", 1, "https://"),
        ("database: sqlite", 1, "leave it empty"),
    ],
)
def test_mistakes_name_the_line_and_the_fix(load, text, line, advice):
    message = refusal(load, text)
    assert f"server.yml, line {line}: " in message
    assert advice in message


def test_size_is_bounded(load):
    assert load("#" * MAX_BYTES) == Settings()
    assert "256 KiB" in refusal(load, "#" * (MAX_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    [
        "database: mysql://me:hunter2@db/x",
        "database: postgresql://me:a@hunter2@db/x",
        "database: postgresql://me:hunter2/a@db/x",
        "database: postgresql://me:hunter2 #1@db/x",
        "database: 'postgresql://me:hunter2@db/x",
        "database: {password: hunter2}",
        "port: postgresql://me:hunter2@db/x",
        "postgresql://me:hunter2@db/x: 1",
        "session_server: https://me:hunter2@accounts.example",
        "proxy: {mode: velocity, secret: hunter2}",
        "proxy: {mode: velocity, secret:hunter2}",
        "proxy: {mode: velocity, secret_file: hunter2}",
        "proxy:\n  mode: velocity\n    hunter2",
    ],
)
def test_no_message_shows_a_password(tmp_path, text):
    write(tmp_path / "server.yml", text)
    assert "hunter2" not in refusal(plugins.config, tmp_path, create=False)


@pytest.mark.parametrize("content", ["s3crét", "s3crét\n", "\ufeffs3crét\r\n\r\n"])
def test_the_proxy_secret(load, tmp_path, content):
    write(tmp_path / "secret", content)
    assert read_proxy_secret(load("proxy: {secret_file: secret}"), tmp_path) is None
    settings = load("proxy: {mode: velocity, secret_file: secret}")
    assert read_proxy_secret(settings, tmp_path) == "s3crét".encode()
    assert "s3cr" not in repr(plugins.config(tmp_path, create=False))


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("", "x", "needs it"),
        ("other", "x", "cannot read"),
        ("s", " \n", "is empty"),
        ("s", "a\nb", "several"),
        ("s", "token: abc\n", "Remove the `token:`"),
    ],
)
def test_a_proxy_needs_its_secret(load, tmp_path, name, content, advice):
    write(tmp_path / "s", content)
    message = refusal(read_proxy_secret, load(f"proxy:\n mode: bungeeguard\n secret_file: {name}"), tmp_path)
    assert "line 3: proxy.secret_file" in message
    assert advice in message


@pytest.mark.parametrize(("name", "size"), [("a.png", (64, 64)), ("a.png", (16, 16)), ("a.bmp", (300, 200))])
def test_any_picture_becomes_an_icon(load, tmp_path, name, size):
    Image.new("RGB", size, "red").save(tmp_path / name)
    icon = Image.open(io.BytesIO(read_icon(load(f"icon: {name}"), tmp_path)))
    assert (icon.format, icon.size, icon.getpixel((0, 0))) == ("PNG", (64, 64), (255, 0, 0, 255))


def test_the_default_icon_keeps_its_pixels_and_loses_its_metadata(tmp_path):
    assert read_icon(Settings(), tmp_path) is None
    pixels = random.Random(1).randbytes(64 * 64 * 4)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "private" * 9000)
    Image.frombytes("RGBA", (64, 64), pixels).save(tmp_path / "server-icon.png", pnginfo=notes)
    icon = read_icon(Settings(), tmp_path)
    assert Image.open(io.BytesIO(icon)).tobytes() == pixels
    assert len(icon) < 17_000


def test_unusable_icons(load, tmp_path):
    settings = load("\nicon: a.png")
    assert "line 2: icon" in refusal(read_icon, settings, tmp_path)
    write(tmp_path / "a.png", "text")
    assert "not a picture" in refusal(read_icon, settings, tmp_path)
    exif = Image.Exif()
    exif.update({274: 6, 282: 72.0})
    text_tag_with_a_number = exif.tobytes().replace(b"\x01\x1a\x00\x05", b"\x01\x0e\x00\x05")
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png", exif=text_tag_with_a_number)
    assert "damaged" in refusal(read_icon, settings, tmp_path)
    Image.new("1", (5000, 1)).save(tmp_path / "a.png")
    assert "4096 pixels" in refusal(read_icon, settings, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "world:\n starter_kit:\n  cod: 1\n  Diamonds: 1",
        "world:\n ration:\n  cod: 1\n  minecraft:diamonds: 1",
        "stakes:\n barred:\n - go_fish_mat\n - diamonds",
    ],
)
def test_unknown_items(load, tmp_path, text):
    check_items(plugins.config(tmp_path), ITEMS, tmp_path)
    load(text)
    message = refusal(check_items, plugins.config(tmp_path), ITEMS, tmp_path)
    assert "Did you mean 'diamond'?" in message
    assert "server.yml, line 4" in message


def test_an_unknown_language_points_at_the_setting(tmp_path):
    write(tmp_path / "server.yml", "port: 1\nlanguage: tlh")
    assert "line 2: language: there are no texts" in refusal(plugins.config, tmp_path, create=False)


@pytest.mark.parametrize(
    ("hub", "place"),
    [
        ("play.example.org:25565", ("play.example.org", 25565)),
        (" 192.0.2.1:1 ", ("192.0.2.1", 1)),
        ("[2001:db8::1]:25566", ("2001:db8::1", 25566)),
        *((wrong, None) for wrong in ("lobby", "a:0", "a:65536", "2001:db8::1", "http://a:1", ":1")),
    ],
)
def test_with_no_proxy_a_hub_needs_a_host_and_a_port(load, tmp_path, hub, place):
    assert load(f"proxy:\n  hub: '{hub}'").proxy.transfer_to == place
    warnings = plugins.config(tmp_path).warnings(tmp_path)
    assert ["line 2" in line and "HOST:PORT" in line for line in warnings] == ([] if place else [True])


def test_trusted_addresses_are_checked(load):
    assert load("proxy:\n  trusted:\n  - 10.0.0.5/24\n  - ::1").proxy.trusted == ("10.0.0.5/24", "::1")
    message = refusal(load, "proxy:\n  trusted:\n  - 10.0.0.5\n  - relay.example")
    assert "line 4: proxy.trusted: 'relay.example' is not an address or a range" in message
