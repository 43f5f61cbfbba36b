"""What each item is called, how it looks and how high it stacks."""

from collections.abc import Callable, Iterable, Sequence

from cardroom.api import Argument, CustomItem, Language, Phrase, Stack, totals
from cardroom.api.settings import NamedItem
from cardroom.config.document import shown, suggest
from cardroom.protocol.catalogue import vanilla_items
from cardroom.protocol.messages import Look

Lore = Callable[[Stack], Sequence[Argument]]

_BASE = "paper"  # no client predicts anything for a click with it
_MOST_LORE = 16


def _plugin_is_gone(stack: Stack) -> list[Argument]:
    return [Phrase("items.plugin_gone")]


class Items:
    def __init__(self) -> None:
        self.stack_sizes = {name: item.stack_size for name, item in sorted(vanilla_items().items())}
        self._custom: dict[str, tuple[CustomItem, Lore]] = {}

    def add(self, name: str, item: CustomItem, lore: Lore) -> None:
        self.stack_sizes[name] = item.stack_size
        self._custom[name] = item, lore

    def add_named(self, name: str, named: NamedItem) -> None:
        """Add one of the owner's. Raises ValueError if it cannot be."""
        if name in self.stack_sizes:
            raise ValueError(f"there is already an item called {name}. Choose another key.")
        if named.item not in vanilla_items():
            raise ValueError(
                f"{shown(named.item)} is not a vanilla item.{suggest(named.item, vanilla_items())}"
            )
        if len(named.lore) > _MOST_LORE:
            raise ValueError(f"{name} has more than {_MOST_LORE} lines of lore. Shorten it.")
        self.add(name, CustomItem(named.name, named.item, self.stack_sizes[named.item]), lambda _: named.lore)

    def stack_size(self, item: str) -> int:
        """How many fit in a slot. An item whose plugin is gone does not stack."""
        return self.stack_sizes.get(item, 1)

    def look(self, stack: Stack, language: Language, *, with_lore: bool = True) -> Look:
        if stack.item in vanilla_items():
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
        if item in vanilla_items():
            return vanilla_items()[item].title
        return self._custom[item][0].title if item in self._custom else item
