"""What a grid makes, and how the recipe book fills one."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from cardroom.api import Language, Stack
from cardroom.core.hooks import Hooks
from cardroom.core.player import Player
from cardroom.items.recipes import Cells, Recipe
from cardroom.items.registry import Items
from cardroom.protocol.messages import BookRecipe, RecipeBook, Shared


class Cookbook:
    def __init__(self, hooks: Hooks, items: Items) -> None:
        self._items = items
        self.recipes: list[Recipe] = []
        self._by_size: defaultdict[int, list[Recipe]] = defaultdict(list)
        self._books: dict[Language, Shared] = {}
        hooks.joined.append(self.send_book)
        hooks.language_changed.append(self.send_book)

    def learn(self, recipes: Sequence[Recipe]) -> None:
        self.recipes += recipes
        for recipe in recipes:
            self._by_size[sum(map(bool, recipe.cells))].append(recipe)

    def send_book(self, player: Player) -> None:
        language = player.language
        if language not in self._books:
            entries = tuple(self.entry(number, language) for number in range(len(self.recipes)))
            self._books[language] = Shared([RecipeBook(entries)])
        player.send(self._books[language])

    def entry(self, number: int, language: Language) -> BookRecipe:
        recipes = self.recipes
        recipe = recipes[number]
        family = [other for other, relative in enumerate(recipes) if relative.family == recipe.family]
        group = family[0] if recipe.family and len(family) > 1 else None
        result = self._items.look(recipe.result, language)
        return BookRecipe(number, group, recipe.width, recipe.cells, result)

    def result(self, grid: Sequence[Stack | None]) -> Stack | None:
        if any(stack and stack.tag for stack in grid):
            return None  # whatever the tag stands for would be lost
        items = [stack.item for stack in grid if stack]
        for recipe in self._by_size.get(len(items), ()):
            if _has_shape(recipe, grid) if recipe.width else assign(recipe.cells, Counter(items)):
                return recipe.result
        return None


def _width(grid_size: int) -> int:
    return 3 if grid_size == 9 else 2


def _has_shape(recipe: Recipe, grid: Sequence[Stack | None]) -> bool:
    filled = {divmod(number, _width(len(grid))): stack.item for number, stack in enumerate(grid) if stack}
    top = min(row for row, _ in filled)
    left = min(column for _, column in filled)
    wanted = [(*divmod(number, recipe.width), cell) for number, cell in enumerate(recipe.cells) if cell]
    return any(
        all(filled.get((top + row, left + abs(mirror - column))) in cell for row, column, cell in wanted)
        for mirror in (0, recipe.width - 1)
    )


def assign(cells: Cells, supply: Counter[str], sets: int = 1) -> list[str] | None:
    """An item for each cell ("" for an empty one), taking `sets` of it from `supply`; or None."""
    chosen = [""] * len(cells)

    def place(cell: int, tried: set[str]) -> bool:
        # Bipartite matching: when an item has run out, try to move one of its users to another.
        for item in cells[cell]:
            if item in tried or supply[item] < sets:
                continue
            tried.add(item)
            users = [other for other, taken in enumerate(chosen) if taken == item and other != cell]
            if len(users) < supply[item] // sets or any(place(other, tried) for other in users):
                chosen[cell] = item
                return True
        return False

    return chosen if all(place(cell, set()) for cell in range(len(cells)) if cells[cell]) else None


def grid_places(recipe: Recipe, grid_size: int) -> list[int] | None:
    """Where each cell of the recipe goes; None if the grid is too small."""
    width = _width(grid_size)
    step = recipe.width or width
    places = [number // step * width + number % step for number in range(len(recipe.cells))]
    return places if step <= width and places[-1] < grid_size else None
