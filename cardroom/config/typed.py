"""Turns a document into the msgspec type that describes it, or says what is wrong and where.

A text's `Meta(extra=...)` may hold `spell` (how to tidy a name: "lower" or "item"), `expected` (its pattern
in words) and `sentence` (it is free text).
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, TypeVar, cast
from unicodedata import normalize

import msgspec
from msgspec import inspect

from cardroom.config.document import Node, shown, suggest

T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?([0-9]{1,18}(\.[0-9]*)?|\.[0-9]+)")
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def convert(node: Node, kind: type[T]) -> T:
    """Walks the tree itself, since msgspec's errors do not say which key of a dict was wrong."""
    return cast(T, _convert(node, _type_info(kind), ""))


def plain_name(text: str) -> str:
    """`Max-Players` and `max players` are `max_players`."""
    return re.sub(r"[-\s]", "_", normalize("NFKC", text).strip().lower())


def item_name(text: str) -> str:
    return plain_name(text).replace("minecraft:", "", 1)


def entries(node: Node, name: str, spell: Callable[[str], str] = plain_name) -> dict[str, Node]:
    """A mapping's values by their keys, none of which may repeat once `spell` has tidied it."""
    if node.value is None:
        return {}
    if not isinstance(node.value, tuple):
        raise node.error(f"{name or 'the file'} must hold `key: value` lines, with a space after each colon.")
    found: dict[str, Node] = {}
    for typed, value in node.value:
        key = spell(typed)
        if key in found:
            raise value.error(f"{shown(typed)} is already set on line {found[key].line}. Keep one of them.")
        found[key] = value
    return found


def locate(node: Node, *keys: str) -> Node:
    """The value at `keys`, or the nearest one above it that the file has: a place to report a problem."""
    for key in keys:
        pairs = node.value if isinstance(node.value, tuple) else ()
        children = [(str(each.value), each) for each in node.value] if isinstance(node.value, list) else pairs
        matches = [child for typed, child in children if typed == key]
        matches += [child for typed, child in children if item_name(typed) == item_name(key)]
        if not matches:
            break
        node = matches[0]
    return node


def sentence(node: Node, name: str) -> str:
    """Read free text. Refuses a `#` or a bracket that YAML took as syntax, as it was probably text."""
    if node.cut_at_hash:
        raise node.error(f"{name} is cut short at #, which starts a comment. Put the text in quotes.")
    if isinstance(node.value, list | tuple):
        raise node.error(f"{name} must be text. If it starts with {{ or [, put it in quotes.")
    return node.value or ""


def _convert(node: Node, info: inspect.Type, name: str) -> Any:
    match info:
        case inspect.StructType():
            return _struct(node, info, name)
        case inspect.DictType():
            return _mapping(node, info, name)
        case inspect.VarTupleType():
            # One value stands for a list of one, as in Paper's `aliases: gf`.
            absent = node.value is None and not node.cut_at_hash
            items = node.value if isinstance(node.value, list) else [] if absent else [node]
            return tuple(_convert(item, info.item_type, name) for item in items)
        case inspect.Metadata():
            extra = info.extra or {}
            if extra.get("sentence"):
                node = node._replace(value=sentence(node, name))
            elif isinstance(node.value, str):
                node = node._replace(value=_speller(info)(node.value))
            return _scalar(node, info.type, name, extra.get("expected", ""))
    return _scalar(node, info, name)


def _speller(info: inspect.Type) -> Callable[[str], str]:
    extra = info.extra if isinstance(info, inspect.Metadata) and info.extra else {}
    spellers: dict[str, Callable[[str], str]] = {"item": item_name, "lower": str.lower, "": str}
    return spellers[extra.get("spell", "")]


def _mapping(node: Node, info: inspect.DictType, name: str) -> dict[str, Any]:
    mapping = {}
    for key, value in entries(node, name, _speller(info.key_type)).items():
        _convert(value._replace(value=key), info.key_type, f"a name under {name}")
        mapping[key] = _convert(value, info.value_type, f"{name}.{shown(key, quoted=False)}")
    return mapping


def _struct(node: Node, info: inspect.StructType, name: str) -> Any:
    fields = {field.name: field for field in info.fields}
    values = {}
    for key, value in entries(node, name).items():
        if key not in fields:
            raise value.error(f"unknown key {shown(key)}{name and f' under {name}'}.{_key_hint(key, info)}")
        values[key] = _convert(value, fields[key].type, f"{name}.{key}".lstrip("."))
    for key, field in fields.items():
        if field.required and key not in values:
            raise node.error(f"{name or 'the file'} needs a `{key}:` line.")
    return info.cls(**values)


def _key_hint(key: str, info: inspect.StructType) -> str:
    for section in info.fields:
        inner = key.removeprefix(f"{section.name}.")
        if isinstance(section.type, inspect.StructType) and inner in section.type.cls.__struct_fields__:
            return f" Put `{inner}:` on an indented line under `{section.name}:`."
    return suggest(key, info.cls.__struct_fields__) or " Check its spelling and indentation."


def _scalar(node: Node, info: inspect.Type, name: str, expected: str = "") -> Any:
    if isinstance(node.value, list | tuple):
        found = "a list" if isinstance(node.value, list) else "a section"
        if isinstance(info, inspect.StrType):
            found += ". If it has a bracket, a brace or a colon, put it in quotes"
    elif node.value is None and node.cut_at_hash:
        found = "a comment. Put a value that starts with # in quotes"
    else:
        for option in info.types if isinstance(info, inspect.UnionType) else (info,):
            with suppress(ValueError, KeyError, msgspec.ValidationError):
                return _read(node.value or "", option)
        # Show one word only: YAML joins a stray indented line, perhaps a secret, to the value above it.
        found = shown(re.sub(r"(?s)\s.+", " ...", node.value.strip())) if node.value else "empty"
    raise node.error(f"{name} must be {expected or _expected(info)}, not {found}.")


def _read(text: str, info: inspect.Type) -> object:
    match info:
        case inspect.BoolType():
            return _BOOLEANS[plain_name(text)]
        case inspect.LiteralType():
            return {value: value for value in info.values}[plain_name(text)]
        case inspect.IntType() | inspect.FloatType() if _NUMBER.fullmatch(text.strip()):
            whole = isinstance(info, inspect.IntType)
            if whole and re.search(r"\.[0-9]{3}", text):
                raise ValueError(text)  # 1.000 is one to some people and a thousand to others
            return _within(float(text), int if whole else float, gt=info.gt, ge=info.ge, le=info.le)
        case inspect.StrType() if "\0" not in text:
            return _within(text, str, pattern=info.pattern, max_length=info.max_length)
    raise ValueError(text)


def _within(value: object, kind: Any, **limits: Any) -> object:
    return msgspec.convert(value, Annotated[kind, msgspec.Meta(**limits)], strict=False)


def _expected(info: inspect.Type) -> str:
    match info:
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType():
            return " or ".join(map(str, info.values))
        case inspect.UnionType():
            return " or ".join(map(_expected, info.types))
        case inspect.IntType():
            return f"a whole number from {info.ge} to {info.le}"
        case inspect.FloatType():
            return f"a number such as 1.5, above {info.gt} and at most {info.le}"
        case inspect.StrType(max_length=int(limit)):
            return f"text of at most {limit} characters"
    return "text"
