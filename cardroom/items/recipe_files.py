"""The built-in recipe files, with the owner's own on top."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from cardroom.api import WOODS, OwnerError, Stack
from cardroom.api.settings import ItemName
from cardroom.config.document import error_at, parse_document, read_text, shown, suggest, yaml_files
from cardroom.config.typed import convert, locate, plain_name
from cardroom.items.recipes import Recipe, first_overlap
from cardroom.protocol import catalogue

GRID = 3
MAX_FILES = 256

_Count = Annotated[int, Meta(ge=1, le=64)]
_Symbol = Annotated[str, Meta(pattern=r"^\S\Z", extra={"expected": "one character of the pattern"})]
_Cells = tuple[tuple[str, ...], ...]
_GROUP_STEMS = "|".join(group.removesuffix("s") for group in catalogue.GROUPS)
# YAML takes these for comments, which would quietly leave an ingredient out.
_BARE_GROUP = re.compile(rf"(?i)(?:^|[:,\[{{-] )\s*(#(?:minecraft:)?(?:{_GROUP_STEMS})s?)\s*(?:[:,\]}}]|$)")
_BARE_ROW = re.compile(r"\s*- +(?=[^\s\"']\S?\s*$)")


class _Spec(Struct, frozen=True):
    enabled: bool = True
    result: ItemName = ""
    count: _Count = 1
    count_for: dict[ItemName, _Count] = {}
    pattern: tuple[str, ...] = ()
    key: dict[_Symbol, tuple[ItemName, ...]] = {}
    ingredients: dict[ItemName, _Count] = {}


def load_recipes(built_in: dict[str, Path], data_dir: Path | None, items: Mapping[str, int]) -> list[Recipe]:
    """Read every recipe. `items` has each item's stack size, the plugins' included."""
    paths = built_in | (_files(data_dir / "recipes") if data_dir else {})
    files = {name: _RecipeFile(name, path, items) for name, path in paths.items()}
    for name, file in files.items():
        if not (file.spec.enabled or file.spec.result or name in built_in):
            hint = suggest(f"{name}.yml", (path.name for path in built_in.values()))
            raise file.error(f"there is no built-in recipe of this name to turn off.{hint}", "enabled")

    recipes = [recipe for file in files.values() if file.spec.enabled for recipe in file.recipes()]
    if overlap := first_overlap(recipes):
        # The owner's file is the one to change.
        theirs, other = sorted(overlap, key=lambda recipe: paths[recipe.family] in built_in.values())
        file = files[theirs.family]
        if theirs.family == other.family:
            fix = "Use {wood} or {log} in an ingredient."
        else:
            fix = f"Change one of them, or name this file {paths[other.family].name} to replace that one."
        raise file.error(
            f"the same grid would make both {theirs.result.item} and "
            f"{other.result.item} ({paths[other.family].name}). {fix}",
            "pattern" if file.spec.pattern else "ingredients",
        )
    return recipes


def _files(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in yaml_files(folder):
        name = plain_name(path.stem)
        if not re.fullmatch(r"[a-z0-9_]+", name):
            raise OwnerError(f"{path}: name a recipe file with the letters a to z, digits and underscores.")
        if files.setdefault(name, path) != path:
            raise OwnerError(f"{path}: {files[name].name} is the same recipe. Keep one of them.")
    if len(files) > MAX_FILES:
        raise OwnerError(f"{folder}: more than the limit of {MAX_FILES} recipe files.")
    return files


class _RecipeFile:
    def __init__(self, name: str, path: Path, items: Mapping[str, int]) -> None:
        self.name = name
        self.items = items
        text = read_text(path)
        _refuse_missing_quotes(text, path)
        self.document = parse_document(text, path)
        self.spec = convert(self.document, _Spec)

    def error(self, problem: str, *keys: str) -> OwnerError:
        return locate(self.document, *keys).error(problem)

    def recipes(self) -> list[Recipe]:
        spec = self.spec
        if not spec.result:
            raise self.error("name the `result:`, or write `enabled: false` to remove the recipe.", "result")
        if bool(spec.pattern or spec.key) == bool(spec.ingredients):
            raise self.error("give either `pattern` with `key`, or `ingredients`.", "ingredients")
        names = [spec.result, *spec.ingredients, *(name for names in spec.key.values() for name in names)]
        woods = WOODS if any("{wood}" in name or "{log}" in name for name in names) else ()
        for wood in spec.count_for:
            if wood not in woods:
                hint = suggest(wood, woods) if woods else " It needs a recipe with {wood} or {log}."
                raise self.error(
                    f"count_for: {shown(wood)} is not one of its woods.{hint}", "count_for", wood
                )
        rows = [] if spec.ingredients else self._rows()
        return [self._recipe(rows, wood) for wood in woods or ("",)]

    def _recipe(self, rows: list[str], wood: str) -> Recipe:
        cells = self._shaped(rows, wood) if rows else self._shapeless(wood)
        name = f"{self.name}/{wood}" if wood else self.name
        return Recipe(name, self._result(wood), cells, len(rows[0]) if rows else 0, self.name)

    def _result(self, wood: str) -> Stack:
        item = _in_wood(self.spec.result, wood)
        if item not in self.items:
            raise self.error(f"unknown item {shown(item)}.{suggest(item, self.items)}", "result")
        count = self.spec.count_for.get(wood, self.spec.count)
        if count > self.items[item]:
            place = ("count_for", wood) if wood in self.spec.count_for else ("count",)
            raise self.error(f"{item} stacks to {self.items[item]}. Lower the count.", *place)
        return Stack(item, count)

    def _rows(self) -> list[str]:
        """The pattern without its empty border."""
        rows = [line for row in self.spec.pattern for line in row.splitlines()]
        if not "".join(rows).strip(" "):
            raise self.error("the pattern is empty. List its rows, each in quotes.", "pattern")
        if len(rows) > GRID or max(map(len, rows)) > GRID:
            raise self.error(f"a pattern is at most {GRID} rows of {GRID} characters.", "pattern")
        if len(set(map(len, rows))) > 1:
            raise self.error('the rows differ in length. Pad them with spaces, in quotes: "P  ".', "pattern")
        symbols = set("".join(rows)) - {" "}
        if missing := symbols - set(self.spec.key):
            symbol = min(missing)
            fix = (
                "letter case counts, and a space is an empty cell" if symbol != "#" else 'write "#" in quotes'
            )
            raise self.error(f"the pattern's {symbol!r} is not under `key`: {fix}.", "pattern")
        if unused := set(self.spec.key) - symbols:
            raise self.error(f"the pattern has no {min(unused)!r}. Use it or remove it.", "key", min(unused))
        used = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != " "]
        xs, ys = zip(*used, strict=True)
        return [row[min(xs) : max(xs) + 1] for row in rows[min(ys) : max(ys) + 1]]

    def _shaped(self, rows: list[str], wood: str) -> _Cells:
        accepted: dict[str, tuple[str, ...]] = {" ": ()}
        for symbol, names in self.spec.key.items():
            if not names:
                raise self.error(f"name the item that {symbol!r} stands for.", "key", symbol)
            choices = (item for name in names for item in self._accepted(name, wood, "key", symbol))
            accepted[symbol] = tuple(dict.fromkeys(choices))
        return tuple(accepted[symbol] for symbol in "".join(rows))

    def _shapeless(self, wood: str) -> _Cells:
        if (total := sum(self.spec.ingredients.values())) > GRID * GRID:
            raise self.error(f"{total} ingredients do not fit a grid of {GRID * GRID}.", "ingredients")
        return tuple(
            self._accepted(name, wood, "ingredients", name)
            for name, count in self.spec.ingredients.items()
            for _ in range(count)
        )

    def _accepted(self, name: str, wood: str, *place: str) -> tuple[str, ...]:
        item = _in_wood(name, wood)
        if item in catalogue.vanilla_items():
            return (item,)
        groups = {f"#{group}": members for group, members in catalogue.GROUPS.items()}
        if item in groups:
            return groups[item]
        if item in self.items:
            raise self.error(
                f"{item} is a plugin's item or a named one. Only vanilla items are ingredients.", *place
            )
        choices = groups if item.startswith("#") else [*catalogue.vanilla_items(), *groups]
        raise self.error(f"unknown item {shown(item)}.{suggest(item, choices)}", *place)


def _in_wood(name: str, wood: str) -> str:
    return name.replace("{wood}", wood).replace("{log}", catalogue.LOG_OF[wood]) if wood else name


def _refuse_missing_quotes(text: str, path: Path) -> None:
    """Refuse two slips that are valid YAML, but would quietly give another recipe."""
    row_starts = set()
    for number, line in enumerate(text.splitlines(), 1):
        if group := _BARE_GROUP.search(line.partition("# ")[0]):
            raise error_at(path, number, f'write "{group[1]}" in quotes: a bare # starts a comment.')
        if row := _BARE_ROW.match(line):
            row_starts.add(row.end())
            if len(row_starts) > 1:
                raise error_at(path, number, "put each row of the pattern in quotes, or its spaces are lost.")
