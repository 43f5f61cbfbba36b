"""Where the files that ship with the plugin are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries copies inside the package. A checkout has none, so an editable install reads the originals.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

PLUGIN_YML = _ROOT / "plugin.yml"
RECIPES = _ROOT / "recipes"
LANGUAGES = _PACKAGE / "lang"
SERVER_YML = _PACKAGE / "config" / "server.yml"
