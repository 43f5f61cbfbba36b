"""The built-in texts, with the owner's own on top."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from string import Formatter

import yaml

from cardroom.api import Language, OwnerError
from cardroom.api.text import PLURAL_FORMS, Languages
from cardroom.config.document import Node, read_document, shown, suggest, yaml_files
from cardroom.config.manifest import Plugin, clash, loading
from cardroom.config.settings import setting_error
from cardroom.config.typed import entries, plain_name, sentence

HOST_TEXTS = Path(__file__).parents[1] / "lang"
MAX_TEXT = 2000  # far below what one chat packet can hold

CODE = re.compile(r"[a-z]{2,4}(_[a-z0-9]{2,4})?")  # as Minecraft's: fr, pt_br, fil_ph, zlm_arab
_HINT = "# A text may leave out or reorder its {placeholders}. KEY_one is used when {count} is 1.\n"
_Layer = dict[str, str]


def load_languages(
    data_dir: Path | None = None, default: str = "en", plugins: Sequence[Plugin] = ()
) -> Languages:
    shipped: defaultdict[str, dict[str, Node]] = defaultdict(dict)
    owners: dict[str, Plugin | None] = dict.fromkeys(_add_folder(HOST_TEXTS, shipped, {}))
    for plugin in plugins:
        with loading(plugin.name):
            owners |= dict.fromkeys(_add_folder(plugin.package / "lang", shipped, owners), plugin)
    allowed = _allowed_placeholders(shipped.get("en", {}))
    files = _owner_files(data_dir / "lang") if data_dir else {}
    own = {code: entries(read_document(path), "", str) for code, path in files.items()}

    layers: dict[str, list[_Layer]] = {"en": []}
    warnings = []
    for code, texts in *shipped.items(), *own.items():
        layers.setdefault(code, []).append(layer := {})
        for key, node in texts.items():
            # A release may retire or change a text, and a plugin may go. Neither must stop the server.
            if problem := _mismatch(key, node, allowed):
                warnings.append(f"{node.error(problem)} The line is ignored.")
            else:
                layer[key] = _checked(key, node)
    by_code = {code: Language(code, _merged(code, layers)) for code in layers}

    for code in _lineage(plain_name(default)):
        if code in by_code:
            return Languages(by_code, code, warnings)
    problem = (
        f"there are no texts for the language {shown(default)}. "
        f"Choose from {', '.join(sorted(by_code))}, or add a file to the data folder's lang/."
    )
    raise setting_error(data_dir, "language", problem)


def export_texts(languages: Languages, code: str) -> str:
    """Every text that a player of that language reads now, as a file to edit."""
    code = _language_code(code, shown(code))
    header = f"# Save this as lang/{code}.yml in the data folder. Keep only the lines that you change.\n"
    return header + _HINT + "".join(_lines(languages.pick(code)))


def texts_to_edit(languages: Languages, code: str) -> str:
    """As `export_texts`, but commented out, so that the texts left alone still follow upgrades."""
    header = "# To change a text, remove the # at the start of its line and edit the words in quotes.\n"
    return header + _HINT + "".join(f"#{line}" for line in _lines(languages.pick(code)))


def _lines(language: Language) -> Iterator[str]:
    for key, text in sorted(language.templates.items()):
        yield f"{key}: " + yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30)


def _language_code(name: str, place: str) -> str:
    code = plain_name(name)
    if not CODE.fullmatch(code):
        raise OwnerError(f"{place}: a language is named by its code, such as fr or pt_br.")
    return code


def _owner_files(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in yaml_files(folder):
        code = _language_code(path.stem, str(path))
        if files.setdefault(code, path) != path:
            raise OwnerError(f"{path}: {files[code].name} is for the same language. Keep one of them.")
    for path in folder.glob("[!.]*/*.yml"):
        raise OwnerError(f"{path}: a language is one file. Move these texts to {path.parent}.yml.")
    return files


def _add_folder(
    folder: Path, by_code: defaultdict[str, dict[str, Node]], owners: dict[str, Plugin | None]
) -> set[str]:
    """Returns the keys that the folder has. `owners` says whose each earlier key is."""
    keys = set()
    for path in sorted([*folder.glob("[a-z]*.yml"), *folder.glob("[a-z]*/*.yml")]):
        texts = by_code[path.stem if path.parent == folder else path.parent.name]
        for key, node in entries(read_document(path), "", str).items():
            if key in owners:
                raise clash(f"the text {key}", owners[key])
            if key in texts:
                raise node.error(f"{shown(key)} is already set in {texts[key].path}.")
            texts[key] = node
            keys.add(key)
    return keys


def _placeholders(key: str, node: Node) -> set[str]:
    try:
        parts = list(Formatter().parse(sentence(node, key)))
    except ValueError:
        raise node.error(f"{key} has an unmatched brace. For a brace itself, write {{{{ or }}}}.") from None
    for _, name, spec, conversion in parts:
        if name is not None and (spec or conversion or not name.isidentifier()):
            raise node.error(f"{key}: a placeholder is only a name in braces, such as {{player}}.")
    return {name for _, name, _, _ in parts if name}


def _allowed_placeholders(english: dict[str, Node]) -> dict[str, set[str]]:
    allowed = {key: _placeholders(key, node) for key, node in english.items()}
    for key, names in list(allowed.items()):
        if "count" in names or f"{key}_one" in allowed:
            allowed[key] = names | allowed.get(f"{key}_one", set()) | {"count"}
            allowed |= {f"{key}_{form}": allowed[key] for form in PLURAL_FORMS}
    return allowed


def _mismatch(key: str, node: Node, allowed: dict[str, set[str]]) -> str:
    if key not in allowed:
        if isinstance(node.value, tuple) and any(known.startswith(f"{key}.") for known in allowed):
            raise node.error(f"write each key in full on one line, as `{key}.name: text`, with no sections.")
        return f"unknown text {shown(key)}.{suggest(key, allowed)}"
    for name in sorted(_placeholders(key, node) - allowed[key]):
        hint = suggest(f"{{{name}}}", (f"{{{known}}}" for known in allowed[key])) or " This text takes none."
        return f"{key} has the unknown placeholder {shown(f'{{{name}}}')}.{hint}"
    return ""


def _checked(key: str, node: Node) -> str:
    if node.value is None:
        raise node.error(f'{key} is empty. Remove the line to keep the usual text, or write "" for none.')
    if len(node.value) > MAX_TEXT:
        raise node.error(f"{key} is longer than the limit of {MAX_TEXT} characters.")
    return sentence(node, key)


def _lineage(code: str) -> tuple[str, str]:
    return code, code.partition("_")[0]


def _merged(code: str, layers: dict[str, list[_Layer]]) -> dict[str, str]:
    templates: dict[str, str] = {}
    for source in dict.fromkeys(("en", *reversed(_lineage(code)))):
        for layer in layers.get(source, ()):
            for key, form in product(layer, PLURAL_FORMS):
                templates.pop(f"{key}_{form}", None)  # or a French plural would get an English singular
            templates |= layer
    return templates
