"""Entities that only stand there: labels and figures."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import product
from uuid import NAMESPACE_OID, uuid5

from cardroom.api import (
    Collection,
    Figure,
    Label,
    Language,
    Phrase,
    Pos,
    Prop,
    Scope,
    Screen,
    SpawnMoved,
    Started,
)
from cardroom.blocks.terrain import Terrain
from cardroom.core.engine import Engine
from cardroom.core.player import SEAT_HEIGHT, Player
from cardroom.core.sight import Sight
from cardroom.protocol import messages
from cardroom.protocol.messages import Message, Shared

SCREEN_CELLS = tuple((x, z) for z, x in product((-1, 0, 1), repeat=2))


def _covered(key: Hashable, prop: Prop) -> list[Pos]:
    return [prop.pos.offset(x, 0, z) for x, z in SCREEN_CELLS] if isinstance(prop, Screen) else []


PropKey = tuple[Hashable, Hashable]  # the handle of the plugin that shows it, and its own key
PROPS = Collection[PropKey, Prop]("props", Scope.MEMORY, index=_covered)


@dataclass(eq=False)
class Fixture:
    appear: Callable[[Language], Sequence[Message]]
    vanish: Shared
    body: int = 0
    _shown: dict[Language, Shared] = field(default_factory=dict)

    def show(self, viewer: Player) -> None:
        if viewer.language not in self._shown:
            self._shown[viewer.language] = Shared(self.appear(viewer.language))
        viewer.send(self._shown[viewer.language])

    def forget_appearance(self) -> None:
        self._shown.clear()

    def hide(self, viewer: Player) -> None:
        viewer.send(self.vanish)


class Props:
    def __init__(self, engine: Engine, sight: Sight, terrain: Terrain) -> None:
        self._state = engine.state
        self._terrain = terrain
        self._ids = engine.entity_ids
        self._props = engine.state.records(PROPS)
        self._sight = sight
        self._things: dict[Hashable, Fixture] = {}
        self.figures: dict[int, Pos] = {}  # by the entity id of the body
        engine.watch(PROPS, self._replace)
        engine.listen(Started, self._label_barrel)
        engine.listen(SpawnMoved, self._label_barrel)
        engine.hooks.language_changed.append(self.retranslate)

    def retranslate(self, viewer: Player) -> None:
        for key, prop in self._props.items():
            if isinstance(prop, Label) and viewer in self._sight.viewers(prop.pos.chunk):
                self._things[key].hide(viewer)
                self._things[key].show(viewer)

    def _label_barrel(self, event: object) -> None:
        barrel = self._terrain.near_spawn("barrel")
        self._state.put(
            PROPS, (None, "barrel"), Label(barrel.offset(y=1), "barrel.label") if barrel else None
        )

    def _replace(self, key: Hashable, old: Prop | None, new: Prop | None) -> None:
        if key in self._things:
            self.figures.pop(self._things[key].body, None)
            self._sight.place(self._things.pop(key), None)
        if new and not isinstance(new, Screen):
            self._things[key] = self._label(new) if isinstance(new, Label) else self._figure(new)
            self._sight.place(self._things[key], new.pos.chunk)

    def _label(self, label: Label) -> Fixture:
        entity, (x, y, z) = next(self._ids), label.pos
        return Fixture(
            lambda language: [
                messages.AddLabel(entity, x + 0.5, y + 0.3, z + 0.5, language.text(Phrase(label.key)))
            ],
            Shared([messages.Remove((entity,))]),
        )

    def _figure(self, figure: Figure) -> Fixture:
        body, seat = next(self._ids), next(self._ids)
        uuid = str(uuid5(NAMESPACE_OID, f"{figure.name} {figure.pos}"))
        x, y, z = figure.pos.x + 0.5, figure.pos.y, figure.pos.z + 0.5
        appear = [
            messages.ListPlayer(uuid, figure.name, listed=False),
            messages.AddPlayer(body, uuid, x, y, z, figure.yaw, 20),
            messages.Appearance(body, crouching=False, skin_parts=0x7F, left_handed=False),
        ]
        if figure.seated:
            appear += [
                messages.AddSeat(seat, x, y + SEAT_HEIGHT, z, figure.yaw),
                messages.Ride(seat, (body,)),
            ]
        self.figures[body] = figure.pos
        entities = (body, seat) if figure.seated else (body,)
        return Fixture(
            lambda _: appear, Shared([messages.Remove(entities), messages.UnlistPlayer(uuid)]), body
        )
