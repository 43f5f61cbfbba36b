"""Checks registry values against vanilla-mcdoc's schemas.

The schemas are pydantic models for Python 3.14. They are parsed and never run, which also lets us refuse
what they allow: unknown fields, `Any`, and names of entries or tags that we do not send. They do not
say which type goes with which environment attribute, so any attribute's type passes for any other.
"""

import ast
import operator
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

Names = Mapping[str, Collection[str]]  # by registry

_SCALARS = {"bool": (bool,), "int": (int,), "float": (int, float), "str": (str,)}
_LIMITS = {
    "ge": operator.ge,
    "gt": operator.gt,
    "le": operator.le,
    "lt": operator.lt,
    "multiple_of": lambda value, step: value % step == 0,
    "min_length": lambda value, length: len(value) >= length,
    "max_length": lambda value, length: len(value) <= length,
    "pattern": lambda value, pattern: re.search(pattern, value),
}
_ALIAS = re.compile(r"^type (\w+)(?:\[(\w+)[^]]*\])? = ", re.MULTILINE)
_ROOTS = "vanilla_mcdoc.root_resource_registry"
_ODD_ROOTS = {"cow_sound_variant": "CowSounds"}  # every other model is named after its registry
_ATTRIBUTES = "vanilla_mcdoc.registry.KnownEnvironmentAttributeId"

# Vanilla's own server leaves these fields out, and sends these others that the schemas lack.
_NEVER_SENT = ("carvers", "features", "spawn_conditions", "spawn_costs", "spawners")
_NOT_MODELLED = {
    "IntProvider": {"min_inclusive": "int", "max_inclusive": "int"},
    "WolfSounds": {"step_sound": "str"},
}


class _Type(NamedTuple):
    node: ast.AST
    module: str
    bound: dict[str, "_Type"]  # type variables

    def at(self, node: ast.AST) -> "_Type":
        return self._replace(node=node)


class _Fault(NamedTuple):
    path: tuple[str, ...]
    problem: str


class Schemas:
    def __init__(self, sources: Mapping[str, str], entries: Names, tags: Names) -> None:
        """`sources` are by module name. `entries` and `tags` are those that the client is sent."""
        self._sources, self._entries, self._tags = sources, entries, tags
        self._modules: dict[str, dict[str, ast.stmt]] = {}

    def faults(self, registry: str, value: Any) -> list[str]:
        model = _ODD_ROOTS.get(registry, registry.rpartition("/")[2].title().replace("_", ""))
        faults = self._check(value, self._root(model), ())
        return [f"{'.'.join(path) or 'the value'} {problem}" for path, problem in faults]

    def _root(self, model: str) -> _Type:
        """The package lists most roots. Any other is in the one data module of its name."""
        if model in self._names(_ROOTS):
            return _Type(ast.Name(model), _ROOTS, {})
        (module,) = (name for name in self._sources if re.fullmatch(rf"\w+\.data\..*\.{model}", name))
        return _Type(ast.Name(model), module, {})

    def _names(self, module: str) -> dict[str, ast.stmt]:
        if module not in self._modules:
            # Python 3.11 cannot parse `type Name[T] = ...`, so it becomes `Name = T = ...`.
            source = _ALIAS.sub(
                lambda alias: "".join(f"{name} = " for name in alias.groups() if name), self._sources[module]
            )
            names = self._modules[module] = {}
            for top in ast.parse(source).body:
                for node in top.body if isinstance(top, ast.If) else [top]:
                    match node:
                        case ast.ClassDef(name) | ast.Assign([ast.Name(name), *_]):
                            names[name] = node
                        case ast.ImportFrom(origin, imported) if origin in self._sources:
                            names |= {alias.asname or alias.name: node for alias in imported}
        return self._modules[module]

    def _resolve(self, kind: _Type, arguments: tuple[_Type, ...] = ()) -> _Type:
        """Follows names, imports and aliases to a class or a built-in form."""
        names = self._names(kind.module)
        match kind.node:
            case ast.Subscript(ast.Name(name) as generic, inner) if name in names:
                return self._resolve(kind.at(generic), tuple(map(kind.at, _items(inner))))
            case ast.Name(name) if name in kind.bound:
                return self._resolve(kind.bound[name])
            case ast.Name(name) if name in names:
                match names[name]:
                    case ast.ImportFrom(origin, imported):
                        real = next(alias.name for alias in imported if name == (alias.asname or alias.name))
                        return self._resolve(_Type(ast.Name(real), origin, {}), arguments)
                    case ast.Assign([_, *variables], node):
                        bound = dict(zip(map(ast.unparse, variables), arguments, strict=False))
                        return self._resolve(_Type(node, kind.module, bound))
                    case ast.ClassDef() as node:
                        bound = dict(zip(_variables(node), arguments, strict=False))
                        return _Type(node, kind.module, bound)
        return kind

    def _check(self, value: Any, kind: _Type, path: tuple[str, ...]) -> list[_Fault]:
        kind = self._resolve(kind)
        match kind.node, value:
            case _, {"double": number}:
                return self._check(number, kind, path)
            case ast.BinOp(left, ast.BitOr(), right), _:
                tries = [self._check(value, kind.at(side), path) for side in (left, right)]
                return min(tries, key=_distance)
            case ast.Subscript(ast.Name("Annotated"), ast.Tuple([base, *notes])), _:
                return self._check(value, kind.at(base), path) or [
                    _Fault(path, problem) for note in notes for problem in self._breaches(value, note)
                ]
            case ast.Subscript(ast.Name("Literal"), choices), _:
                if value in map(ast.literal_eval, _items(choices)):
                    return []
            case ast.Subscript(ast.Name("NamespacedId"), choices), str():
                return self._check(_bare(value), kind.at(choices), path)
            case ast.Subscript(ast.Name("list"), item), list():
                return self._check_all([(str(n), v, kind.at(item)) for n, v in enumerate(value)], path)
            case ast.Subscript(ast.Name("tuple"), ast.Tuple(items)), list() if len(items) == len(value):
                return self._check_all([(str(n), v, kind.at(items[n])) for n, v in enumerate(value)], path)
            case ast.Subscript(ast.Name("dict"), ast.Tuple([key, item])), dict():
                keys = [(name, name, kind.at(key)) for name in value]
                return self._check_all(keys + [(name, v, kind.at(item)) for name, v in value.items()], path)
            case ast.ClassDef(bases=[ast.Name("StrEnum")], body=body), _:
                if value in [ast.literal_eval(line.value) for line in body if isinstance(line, ast.Assign)]:
                    return []
            case ast.ClassDef(model), dict():
                return self._check_model(value, model, kind, path)
            case ast.Name(name), _ if type(value) in _SCALARS.get(name, ()):
                return []
        return [_Fault(path, f"cannot be {value!r}")]

    def _check_all(self, parts: list[tuple[str, Any, _Type]], path: tuple[str, ...]) -> list[_Fault]:
        return [fault for key, value, kind in parts for fault in self._check(value, kind, (*path, key))]

    def _check_model(
        self, value: dict[str, Any], model: str, kind: _Type, path: tuple[str, ...]
    ) -> list[_Fault]:
        fields = {name: field for name, field in self._fields(kind) if name not in _NEVER_SENT}
        for name, scalar in _NOT_MODELLED.get(model, {}).items():
            fields[name] = kind.at(ast.Name(scalar)), True
        missing = [name for name, (_, required) in fields.items() if required and name not in value]
        return [
            *(_Fault((*path, name), "is missing") for name in missing),
            *(_Fault((*path, name), "is unknown") for name in value if name not in fields),
            *self._check_all(
                [(name, v, fields[name][0]) for name, v in value.items() if name in fields], path
            ),
        ]

    def _fields(self, model: _Type) -> Iterator[tuple[str, tuple[_Type, bool]]]:
        """Each field's name, type and whether it is required, inherited ones first."""
        if not isinstance(model.node, ast.ClassDef):
            return
        for base in model.node.bases:
            yield from self._fields(self._resolve(model.at(base)))
        for line in model.node.body:
            match line:
                case ast.AnnAssign(ast.Name(name), annotation) if not name.startswith("__"):
                    optional = re.search(r"\| None\b", ast.unparse(annotation))
                    yield name.removesuffix("_"), (model.at(annotation), not optional)

    def _breaches(self, value: Any, note: ast.expr) -> Iterator[str]:
        match note:
            case ast.Call(ast.Name("Field"), _, words):
                for word in words:
                    if word.arg in _LIMITS and not _LIMITS[word.arg](value, ast.literal_eval(word.value)):
                        yield f"breaks {ast.unparse(word)}"
            case ast.Call(ast.Name("IdSpec"), _, words):
                options = {word.arg: ast.literal_eval(word.value) for word in words}
                yield from self._bad_reference(value, options.get("registry"), options.get("tags"))

    def _bad_reference(self, value: str, registry: str | None, tags: str | None) -> Iterator[str]:
        marked, name = value.startswith("#"), _bare(value.removeprefix("#"))
        if not re.fullmatch(r"[a-z0-9_./-]+", name) or (marked != (tags == "required") and tags != "allowed"):
            yield f"cannot be {value!r}"
        elif marked or tags == "implicit":
            if name not in self._tags.get(registry, ()):
                yield f"names the {registry} tag {name}, which is not sent"
        elif registry in self._entries and name not in self._entries[registry]:
            yield f"names the {registry} {name}, which is not sent"
        elif registry == "environment_attribute" and f":{name}'" not in self._sources[_ATTRIBUTES]:
            yield "is unknown"


def _distance(faults: list[_Fault]) -> tuple[int, int, int]:
    """Of a union's members, report the one that the value came nearest to."""
    depth = min((len(fault.path) for fault in faults), default=1000)
    return -depth, len(faults), sum(fault.problem.startswith("cannot be") for fault in faults)


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _variables(model: ast.ClassDef) -> Iterator[str]:
    for base in model.bases:
        match base:
            case ast.Subscript(ast.Name("Generic"), variables):
                yield from map(ast.unparse, _items(variables))


def _bare(name: str) -> str:
    return name.removeprefix("minecraft:")
