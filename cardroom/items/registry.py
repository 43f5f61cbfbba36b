"""What each item is called, how it looks and how high it stacks."""

from collections.abc import Callable, Iterable, Sequence

from cardroom.api import Argument, CustomItem, Language, Phrase, Span, Stack, totals
from cardroom.protocol.catalogue import BUILDING_BLOCKS, ITEMS
from cardroom.protocol.messages import Look

Lore = Callable[[Stack], Sequence[Argument]]

_BASE = "paper"  # no client predicts anything for a click with it


def _plugin_is_gone(stack: Stack) -> list[Argument]:
    return [Phrase("items.plugin_gone")]


class Items:
    def __init__(self) -> None:
        self.stack_sizes = dict.fromkeys(sorted(ITEMS), 64)
        self._custom: dict[str, tuple[CustomItem, Lore]] = {}

    def add(self, name: str, item: CustomItem, lore: Lore) -> None:
        self.stack_sizes[name] = item.stack_size
        self._custom[name] = item, lore

    def stack_size(self, item: str) -> int:
        """How many fit in a slot. An item whose plugin is gone does not stack."""
        return self.stack_sizes.get(item, 1)

    def look(self, stack: Stack, language: Language, *, with_lore: bool = True) -> Look:
        if stack.item in ITEMS:
            return Look(stack.item, stack.amount)
        item, lore = self._custom.get(stack.item) or (CustomItem(stack.item, _BASE), _plugin_is_gone)
        lines = tuple(language.text(line, "gray") for line in lore(stack)) if with_lore else ()
        return Look(_BASE, stack.amount, language.text(item.title), item.model, lines, item.stack_size)

    def describe(self, stacks: Iterable[Stack]) -> Argument:
        parts: list[Argument] = [
            Phrase("items.amount", amount=amount, item=self._title(item))
            for item, amount in totals(stacks).most_common()
        ]
        return parts or Phrase("items.nothing")

    def _title(self, item: str) -> Argument:
        if item not in ITEMS:
            return self._custom[item][0].title if item in self._custom else item
        return Span(f"{'block' if item in BUILDING_BLOCKS else 'item'}.minecraft.{item}", translate=True)
