"""`server.yml`, the two files that it names, and plugins' own files of settings."""

import io
import ipaddress
import json
import os
import re
import shlex
import tempfile
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from msgspec import NODEFAULT, defstruct
from msgspec.structs import fields, replace

from cardroom.api import OwnerError, Section, Settings
from cardroom.config.document import Node, read_bytes, read_document, read_text, shown, yaml_files
from cardroom.config.manifest import Plugin
from cardroom.config.typed import convert, locate

FILE_NAME = "server.yml"
_TEMPLATE = "settings.yml"  # in a plugin's package
ICON_SIZE = (64, 64)
MAX_ICON_BYTES = 8 * 1024 * 1024
MAX_ICON_SIDE = 4096
_PASSWORD_IN_URL = re.compile(r"://[^@/]*:[^@/]+@|[?&]\w*password=")


def settings_class(plugins: Sequence[Plugin]) -> type[Settings]:
    """The host's settings, with the sections that these plugins add to server.yml."""
    sections = tuple((one.name, one.settings) for one in plugins if one.manifest.settings_in_server_yml)
    return _extended(sections, next((one.manifest.motd for one in plugins if one.manifest.motd), ""))


@cache
def _extended(sections: tuple[tuple[str, type[Section]], ...], motd: str) -> type[Settings]:
    host = {one.name: one for one in fields(Settings)}
    keys: dict[str, Any] = {}
    for plugin, section in sections:
        for one in fields(section):
            if one.name in host or one.name in keys:
                raise OwnerError(f"The plugin {plugin} cannot start: `{one.name}` in {FILE_NAME} is taken.")
            default = one.default if one.default is not NODEFAULT else one.default_factory()
            keys[one.name] = one.name, one.type, default
    if motd:
        keys["motd"] = "motd", host["motd"].type, motd
    return cast(type[Settings], defstruct("Settings", keys.values(), bases=(Settings,))) if keys else Settings


def load_plugin_settings(plugin: Plugin, settings: Settings, data_dir: Path, *, create: bool) -> Section:
    if plugin.manifest.settings_in_server_yml:
        return plugin.settings(**{key: getattr(settings, key) for key in plugin.settings.__struct_fields__})
    path, template = plugin_file(plugin, data_dir), plugin.package / _TEMPLATE
    if create and template.exists() and not path.exists():
        _write_private(path, template.read_text("utf-8"))
    return convert(read_document(path) if path.exists() else Node(None, path, 1), plugin.settings)


def plugin_file(plugin: Plugin, data_dir: Path) -> Path:
    folder, name = data_dir / "plugins", plugin.name.lower()
    return next((path for path in yaml_files(folder) if path.stem.lower() == name), folder / f"{name}.yml")


def load_settings(data_dir: Path, plugins: Sequence[Plugin] = (), *, create: bool) -> Settings:
    """Without `create`, nothing is written, and a missing file means the defaults."""
    path, kind = _find(data_dir), settings_class(plugins)
    if create:
        _prepare(data_dir)
    if create and path is None:
        _write_private(data_dir / FILE_NAME, template(plugins))
    if path is None:
        return kind()
    settings = convert(read_document(path), kind)
    if settings.metrics.enabled and settings.metrics.port == settings.port != 0:
        raise setting_error(data_dir, "metrics.port", "it is the players' port too. Choose another.")
    for network in settings.proxy.trusted:
        try:
            ipaddress.ip_network(network, strict=False)
        except ValueError:
            problem = f"{shown(network)} is not an address or a range, such as 10.0.0.5 or 10.0.0.0/24."
            raise setting_error(data_dir, "proxy.trusted", problem, network) from None
    return replace(
        settings,
        database=_database(settings.database.strip(), data_dir),
        session_server=_session_server(settings.session_server.strip(), data_dir),
    )


def setting_error(data_dir: Path | None, key: str, problem: str, entry: str = "") -> OwnerError:
    """Points at the line of a dotted `key`, or of one `entry` under it."""
    path = _find(data_dir) if data_dir else None
    if path is None:
        return OwnerError(f"{FILE_NAME}: {key}: {problem}")
    return locate(read_document(path), *key.split("."), entry).error(f"{key}: {problem}")


def read_icon(settings: Settings, data_dir: Path) -> bytes | None:
    """The server list's icon as a PNG. It is re-encoded to drop metadata, which is private and large."""
    path = data_dir / (settings.icon or "server-icon.png")
    if not settings.icon and not path.exists():
        return None
    try:
        return _as_icon(read_bytes(path, MAX_ICON_BYTES), path)
    except OwnerError as error:
        raise setting_error(data_dir, "icon", str(error)) if settings.icon else error from None


def read_proxy_secret(settings: Settings, data_dir: Path) -> bytes | None:
    if settings.proxy.mode == "none":
        return None
    # No message repeats the setting: an owner may have pasted the secret itself there.
    if not settings.proxy.secret_file:
        problem = f"{settings.proxy.mode} mode needs it. Name the file that holds the proxy's secret."
    else:
        path = data_dir / settings.proxy.secret_file
        try:
            secret = read_text(path).strip()
        except OwnerError as error:
            cause = str(error).replace(str(path), "that file")
            problem = f"{cause} Give the path of a file that holds the secret, not the secret itself."
        else:
            if secret.startswith("token:"):  # as in BungeeGuard's token.yml
                problem = f"{path} must hold only the token. Remove the `token:` before it."
            elif len(secret.splitlines()) == 1:
                return secret.encode()
            else:
                fault = "has several" if secret else "is empty"
                problem = f"{path} must hold the secret on one line, and {fault}."
    raise setting_error(data_dir, "proxy.secret_file", problem)


def password_warnings(settings: Settings, data_dir: Path) -> list[str]:
    """A line, with its fix, for each file that holds a password and that other users may read."""
    if os.name != "posix":  # elsewhere, a file's mode does not say who may read it
        return []
    files = {}
    if _PASSWORD_IN_URL.search(settings.database) and (path := _find(data_dir)):
        files[path] = "the database's password"
    if settings.proxy.mode != "none":
        files[data_dir / settings.proxy.secret_file] = "the proxy's secret"
    return [
        f"{path} holds {secret}, and other users may read it. Run: chmod 600 {shlex.quote(str(path))}"
        for path, secret in files.items()
        if path.is_file() and path.stat().st_mode & 0o044
    ]


def _find(data_dir: Path) -> Path | None:
    found = [path for path in yaml_files(data_dir) if path.stem.lower() == "server"]
    if len(found) > 1:
        raise OwnerError(
            f"{data_dir} has both {found[0].name} and {found[1].name}. Keep one, as {FILE_NAME}."
        )
    return found[0] if found else None


def template(plugins: Sequence[Plugin]) -> str:
    """The server.yml that a first start writes."""
    defaults = settings_class(plugins)()
    own = Path(__file__).with_name(FILE_NAME).read_text("utf-8").replace("MOTD", json.dumps(defaults.motd))
    added = (plugin.package / _TEMPLATE for plugin in plugins if plugin.manifest.settings_in_server_yml)
    return "\n".join([own, *(path.read_text("utf-8") for path in added if path.exists())])


def _write_private(path: Path, text: str) -> None:
    """Write a file that only this user can read, as the owner may add a password to it."""
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch(0o600)
        path.write_text(text, "utf-8")
    except OSError as error:
        raise OwnerError(f"Cannot write {path}: {error.strerror}.") from None


def _prepare(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data_dir).close()
    except OSError as error:
        raise OwnerError(
            f"{data_dir}: cannot write to the data folder: {error.strerror}. Choose another with --data."
        ) from None


def _database(url: str, data_dir: Path) -> str:
    if not url:
        return ""
    # One @ at most: with two, the end of a password would be taken for the host, and show in errors.
    shape = r"(?i)postgres(?:ql)?(?:\+psycopg)?://((?:[^@/\s]*@)?(?:\[[^\]@]*\]|[^@/:\s]*)(?::[0-9]{1,5})?(?:/[^@\s]*)?)"
    if match := re.fullmatch(shape, url):
        return f"postgresql://{match[1]}"
    problem = (
        "leave it empty for SQLite, or write postgresql://user:password@host:port/database. "
        "In a password, write @ as %40, / as %2F and a space as %20."
    )
    raise setting_error(data_dir, "database", problem)


def _session_server(url: str, data_dir: Path) -> str:
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        plain = host and parts.port != 0 and re.fullmatch(r"[!-~]+", url) and not re.search("[@?#]", url)
        if plain and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host))):
            return url.rstrip("/")
    except ValueError:
        pass
    problem = "write an https:// address with no user or query. Plain http:// is only for this machine."
    raise setting_error(data_dir, "session_server", problem)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _as_icon(content: bytes, path: Path) -> bytes:
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP"))
            if max(picture.size) > MAX_ICON_SIDE:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise OwnerError(f"{path}: more than {MAX_ICON_SIDE} pixels a side. Save it at 64x64.") from None
    except Exception:  # damaged metadata makes Pillow raise almost anything
        raise OwnerError(f"{path}: not a picture, or a damaged one. Save it as a 64x64 PNG.") from None
    # Small icons are pixel art, which smoothing would blur.
    method = Image.Resampling.NEAREST if max(upright.size) <= 64 else Image.Resampling.LANCZOS
    icon = ImageOps.fit(upright, ICON_SIZE, method)
    icon.info.clear()
    icon.save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()
