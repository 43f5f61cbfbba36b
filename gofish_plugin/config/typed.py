"""Turns a document into the msgspec type that describes it, or says what is wrong and where."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import inspect

from gofish_plugin.config.document import Node, shown, suggest

T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"\+?(-?)0*([0-9]{1,18}(?:\.[0-9]*)?|\.[0-9]+)")
_type_info = cache(inspect.type_info)


def convert(node: Node, kind: type[T]) -> T:
    return cast(T, _convert(node, _type_info(kind), ""))


def plain_name(text: str) -> str:
    """`Max-Players` and `max players` are `max_players`."""
    return re.sub(r"[-\s]", "_", text.strip().lower())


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
        children: list[tuple[str, Node]] = []
        if isinstance(node.value, tuple):
            children = list(node.value)
        elif isinstance(node.value, list):
            children = [(str(child.value), child) for child in node.value]
        matches = [child for typed, child in children if typed == key]
        matches += [child for typed, child in children if item_name(typed) == item_name(key)]
        if not matches:
            break
        node = matches[0]
    return node


def sentence(node: Node, name: str) -> str:
    """Free text, in which a `#` or a brace was probably meant to be read."""
    if node.cut_at_hash:
        raise node.error(f"{name} is cut short at #, which starts a comment. Put the text in quotes.")
    if isinstance(node.value, list | tuple):
        raise node.error(f"{name} must be text. If it starts with {{ or [, put it in quotes.")
    return node.value or ""


def _convert(node: Node, info: inspect.Type, name: str) -> Any:
    match info:
        case inspect.Metadata():
            return _annotated(node, info, name)
        case inspect.StructType():
            return _struct(node, info, name)
        case inspect.DictType():
            spell = _extra(info.key_type).get("spell", str)
            return {
                key: _convert(value, info.value_type, f"{name}.{shown(key).strip(chr(39))}")
                for key, value in entries(node, name, spell).items()
            }
        case inspect.VarTupleType():
            # One value stands for a list of one, as in Paper's `aliases: gf`.
            items = node.value if isinstance(node.value, list) else [] if node.value is None else [node]
            return tuple(_convert(item, info.item_type, f"each entry of {name}") for item in items)
        case inspect.AnyType():
            return None  # accepted and not read
        case inspect.StrType(pattern=None) if node.value is None and not node.cut_at_hash:
            return ""
    return _scalar(node, info, name, _expected(info))


def _extra(info: inspect.Type) -> dict[str, Any]:
    return (info.extra or {}) if isinstance(info, inspect.Metadata) else {}


def _annotated(node: Node, info: inspect.Metadata, name: str) -> Any:
    """Applies `Meta(extra=...)`: `sentence`, `spell` (tidies a name) and `expected` (explains a pattern)."""
    extra = _extra(info)
    if extra.get("sentence"):
        node = node._replace(value=sentence(node, name), cut_at_hash=False)
    if "spell" in extra and isinstance(node.value, str):
        node = node._replace(value=extra["spell"](node.value))
    if "expected" in extra:
        return _scalar(node, info.type, name, extra["expected"])
    return _convert(node, info.type, name)


def _struct(node: Node, info: inspect.StructType, name: str) -> Any:
    fields = {field.name: field for field in info.fields}
    values = {}
    for key, value in entries(node, name).items():
        if key not in fields:
            raise value.error(_unknown_key(key, info, name))
        values[key] = _convert(value, fields[key].type, f"{name}.{key}".lstrip("."))
    for key, field in fields.items():
        if field.required and key not in values:
            raise node.error(f"{name or 'the file'} needs a `{key}:` line.")
    return info.cls(**values)


def _unknown_key(key: str, info: inspect.StructType, name: str) -> str:
    problem = f"unknown key {shown(key)}{f' under {name}' if name else ''}."
    for section, inner in _sections(info):
        if key.removeprefix(f"{section}.") in (field.name for field in inner.fields):
            return (
                f"{problem} Put `{key.removeprefix(f'{section}.')}:` on an indented line under `{section}:`."
            )
    return problem + (suggest(key, (field.name for field in info.fields)) or " Check its spelling.")


def _sections(info: inspect.StructType) -> Iterator[tuple[str, inspect.StructType]]:
    return ((field.name, field.type) for field in info.fields if isinstance(field.type, inspect.StructType))


def _scalar(node: Node, info: inspect.Type, name: str, expected: str) -> Any:
    if isinstance(node.value, str):
        for option in info.types if isinstance(info, inspect.UnionType) else (info,):
            try:
                return _read(node.value, option)
            except (ValueError, KeyError, msgspec.ValidationError):
                continue
        found = shown(node.value)
    elif node.value is None:
        found = "a comment: put a value that starts with # in quotes" if node.cut_at_hash else "empty"
    else:
        found = "a list" if isinstance(node.value, list) else "a section"
        if isinstance(info, inspect.StrType):
            found += ". If it has a bracket, a brace or a colon, put it in quotes"
    raise node.error(f"{name} must be {expected}, not {found}.")


def _read(text: str, info: inspect.Type) -> object:
    match info:
        case inspect.BoolType():
            return _BOOLEANS[plain_name(text)]
        case inspect.LiteralType():
            return {value: value for value in info.values}[plain_name(text)]
        case inspect.IntType() | inspect.FloatType() if _NUMBER.fullmatch(text.strip()):
            whole = isinstance(info, inspect.IntType)
            if whole and re.search(r"\.[0-9]{3}", text):
                raise ValueError(text)  # 1.000 is one to some, a thousand to others
            kind = Annotated[int if whole else float, msgspec.Meta(gt=info.gt, ge=info.ge, le=info.le)]  # type: ignore[valid-type]
            return msgspec.convert(float(text), kind, strict=False)
        case inspect.StrType() if "\0" not in text:
            return msgspec.convert(text, Annotated[str, msgspec.Meta(pattern=info.pattern)])
    raise ValueError(text)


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
    return "text"
