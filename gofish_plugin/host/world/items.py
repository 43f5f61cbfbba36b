"""What each item is called, how it looks and how high it stacks."""

from collections.abc import Callable, Iterable, Sequence

from gofish_plugin.api.items import CustomItem, Stack, totals
from gofish_plugin.api.text import Argument, Language, Phrase, Span
from gofish_plugin.host.catalogue import BUILDING_BLOCKS, ITEMS
from gofish_plugin.host.messages import Look

Lore = Callable[[Stack], Sequence[Argument]]

_BASE = "paper"  # no client predicts anything for a click with it


class Items:
    def __init__(self) -> None:
        self.stack_sizes = dict.fromkeys(sorted(ITEMS), 64)
        self._custom: dict[str, tuple[CustomItem, Lore]] = {}

    def add(self, name: str, item: CustomItem, lore: Lore) -> None:
        self.stack_sizes[name] = item.stack_size
        self._custom[name] = item, lore

    def look(self, stack: Stack, language: Language, *, with_lore: bool = True) -> Look:
        if stack.item not in self._custom:
            return Look(stack.item, stack.amount)
        item, lore = self._custom[stack.item]
        lines = tuple(language.text(line, "gray") for line in lore(stack)) if with_lore else ()
        return Look(_BASE, stack.amount, language.text(item.title), item.model, lines, item.stack_size)

    def describe(self, stacks: Iterable[Stack]) -> Argument:
        parts: list[Argument] = [
            Phrase("items.amount", amount=amount, item=self._title(item))
            for item, amount in totals(stacks).most_common()
        ]
        return parts or Phrase("items.nothing")

    def _title(self, item: str) -> Argument:
        if item in self._custom:
            return self._custom[item][0].title
        return Span(f"{'block' if item in BUILDING_BLOCKS else 'item'}.minecraft.{item}", translate=True)
