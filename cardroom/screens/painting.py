"""Screens of 3x3 maps: who follows which, and a picture for each of them, sent as changes."""

import math
from collections.abc import Hashable
from functools import partial
from itertools import count, islice
from typing import cast

from cardroom.api import Painter, Picture, Pos, Prop, Scene, Screen, Side, Transaction
from cardroom.core.engine import Engine, attempt
from cardroom.core.player import Player
from cardroom.core.sight import Sight
from cardroom.entities.props import PROPS, SCREEN_CELLS, PropKey
from cardroom.protocol.messages import Shared
from cardroom.screens.maps import updates
from cardroom.screens.surface import Surface, Viewing, upright

_NEAR_MAPS = 1  # the first id for screens that are followed
_FAR_MAPS = 1000  # and for the nine maps that a painter's distant screens share
_FOLLOW_STANDING = 12  # within so many blocks a screen is kept up to date
_FOLLOW_SEATED = 5
_OVERHANG = 1.8  # from a screen's centre to that of a body that still reaches over it
_CHAIRS = 2  # blocks from a screen's centre
_FRAMES_AT_ONCE = 32  # with more viewers in motion than this, animations skip frames
_MOST_MOVING = 4 * _FRAMES_AT_ONCE  # with more, they would only stutter, so they are left out for a while
_REST_SECONDS = 10
_TOUCHES_AT_ONCE = 4


class Watcher:
    """The screens that one player sees, and the pictures that their client holds."""

    def __init__(self) -> None:
        self.viewings: dict[Surface, Viewing] = {}
        self.following: list[Viewing] = []
        self.column: tuple[int, int, bool] | None = None
        self.pictures: dict[int, Picture] = {}  # what their client has, by the first of each nine maps

    def lowest_maps(self, viewing: Viewing) -> int:
        """The lowest nine map ids that they are not using. Players with the same ids share packets."""
        taken = [other.first_map for other in self.following if other is not viewing]
        return next(first for first in count(_NEAR_MAPS, 9) if first not in taken)


class Screens:
    def __init__(self, engine: Engine, sight: Sight) -> None:
        self._engine = engine
        self._sight = sight
        self.frames: dict[int, tuple[Surface, Pos]] = {}
        self.still_until = 0.0
        self.aiming: dict[Player, None] = {}
        self.surfaces: dict[Pos, Surface] = {}
        self._watchers: dict[Player, Watcher] = {}
        self._stale: dict[Viewing, None] = {}  # painted before the next flush
        self._untidy: dict[Viewing, None] = {}  # hover and animation: painted when there is time
        self._moving: dict[Viewing, None] = {}
        # While one flush paints: what bystanders have in common.
        self._scenes: dict[Hashable, Scene] = {}
        self._updates: dict[tuple[int, int, int], tuple[Picture | None, list[Shared]]] = {}
        self._far: dict[Painter, tuple[int, Picture, list[Shared]]] = {}
        self._touching_up = False
        engine.watch(PROPS, self._replace)
        hooks = engine.hooks
        hooks.every(1, self.hover)
        hooks.every(2, self.animate)
        hooks.every(1, self._begin_touching_up)
        hooks.joined.append(self.add)
        hooks.left.append(self.remove)
        hooks.language_changed.append(self.repaint_for)
        hooks.before_flush.append(self._paint_stale)

    def add(self, player: Player) -> None:
        self._watchers[player] = Watcher()

    def remove(self, player: Player) -> None:
        del self._watchers[player]
        self.aiming.pop(player, None)

    def repaint(self, pos: Pos, player: Player | None) -> None:
        followers = self.surfaces[pos].followers if pos in self.surfaces else {}
        for viewer, viewing in followers.items():
            if player in (None, viewer):
                self._stale[viewing] = None
                if viewing.hovered is not None:  # it may be about to move from under the pointer
                    self.aiming[viewer] = None

    def repaint_for(self, player: Player) -> None:
        self._stale.update(dict.fromkeys(self._watchers[player].following))

    def gain(self, viewing: Viewing) -> None:
        self._watchers[viewing.player].viewings[viewing.surface] = viewing
        self._stale[viewing] = None
        self._face(viewing)

    def lose(self, surface: Surface, player: Player) -> None:
        watcher = self._watchers[player]
        viewing = watcher.viewings.pop(surface)
        self._turn(viewing, None)
        for waiting in (self._stale, self._untidy, self._moving):
            waiting.pop(viewing, None)

    def on_arrival(self, player: Player) -> None:
        watcher = self._watchers[player]
        column = math.floor(player.x), math.floor(player.z), player.seat_y is None
        if column != watcher.column:
            watcher.column = column
            for viewing in watcher.viewings.values():
                self._face(viewing)
        if watcher.following:
            self.aiming[player] = None

    def is_in_the_way(self, player: Player) -> bool:
        """Whether they stand on a screen that someone sits at. Their body would take the clicks."""
        for viewing in self._watchers[player].following:
            x, y, z = viewing.surface.pos
            if 0 <= player.y - y < 2 and max(abs(player.x - x - 0.5), abs(player.z - z - 0.5)) < _OVERHANG:
                return any(one.seat_y is not None for one in self._sight.near(x + 0.5, z + 0.5, _CHAIRS))
        return False

    def hover(self) -> None:
        players, self.aiming = self.aiming, {}
        for player in players:
            for viewing in self._watchers[player].following:
                spot = viewing.hit(player.gaze) if player.pitch > 0 else None
                if viewing.hovered != (target := spot.target if spot else None):
                    viewing.hovered = target
                    self._untidy[viewing] = None

    def animate(self) -> None:
        if len(self._moving) > _MOST_MOVING:
            self.still_until = self._engine.clock() + _REST_SECONDS
        self._untidy.update(dict.fromkeys(islice(self._moving, _FRAMES_AT_ONCE)))

    def _begin_touching_up(self) -> None:
        if not self._touching_up:
            self._touch_up()

    def _touch_up(self) -> None:
        """Paint hover and animation in small helpings, so that no click waits for them."""
        helping = dict.fromkeys(islice(self._untidy, _TOUCHES_AT_ONCE))
        if helping:  # the rest of that screen's viewers mostly share these pictures
            followers = next(iter(helping)).surface.followers.values()
            helping |= {viewing: None for viewing in followers if viewing in self._untidy}
        self._stale |= helping
        self._touching_up = len(self._untidy) > len(helping)
        if self._touching_up:
            self._engine.outbox.call(partial(self._engine.after_reading, self._next_helping))

    def _next_helping(self) -> None:
        self._touch_up()
        self._engine.flush()

    def _face(self, viewing: Viewing) -> None:
        player, centre = viewing.player, viewing.surface.pos
        x, z = math.floor(player.x) - centre.x, math.floor(player.z) - centre.z
        limit = _FOLLOW_STANDING if player.seat_y is None else _FOLLOW_SEATED
        distance = max(abs(x), abs(z))
        if distance > limit:
            self._turn(viewing, None)
        # With some slack, so that the picture does not spin for someone who walks along a diagonal.
        elif viewing.side is None or upright(viewing.side, x, z)[1] < distance / 2:
            self._turn(viewing, max(Side, key=lambda side: upright(side, x, z)[1]))

    def _turn(self, viewing: Viewing, side: Side | None) -> None:
        if side is viewing.side:
            return
        following, followers = self._watchers[viewing.player].following, viewing.surface.followers
        if viewing.side is None:
            following.append(viewing)
            followers[viewing.player] = viewing
        elif side is None:
            following.remove(viewing)
            del followers[viewing.player]
            viewing.first_map, viewing.scene = 0, None
        viewing.side = side
        self._stale[viewing] = None

    def _paint_stale(self) -> None:
        if self._stale:
            self._engine.now = self._engine.clock()
            stale, self._stale = self._stale, {}
            for viewing in stale:
                attempt(self._paint, viewing)
            self._scenes.clear()
            self._updates.clear()

    def _paint(self, viewing: Viewing) -> None:
        player, surface = viewing.player, viewing.surface
        watcher = self._watchers[player]
        self._moving.pop(viewing, None)
        self._untidy.pop(viewing, None)
        if viewing.side is None:
            first, picture, maps = self._far_maps(surface.painter)
            if first not in watcher.pictures:
                watcher.pictures[first] = picture
                player.send(*maps)
            framed = first, Side.SOUTH
        else:
            scene = self._scene(viewing, viewing.side)
            first = viewing.first_map = watcher.lowest_maps(viewing)
            if changes := self._changes(first, watcher.pictures.get(first), scene.picture):
                player.send(*changes)
            viewing.scene, watcher.pictures[first] = scene, scene.picture
            if scene.moving:
                self._moving[viewing] = None
            framed = first, viewing.side
        if framed != viewing.framed:
            viewing.framed = framed
            player.send(surface.framing(*framed))

    def _scene(self, viewing: Viewing, side: Side) -> Scene:
        player, surface = viewing.player, viewing.surface
        painter, world, pos = surface.painter, surface.tx, surface.pos
        alike = painter.is_bystander(world, pos, player)
        key = (pos, side, player.language, viewing.hovered) if alike else viewing
        if key not in self._scenes:
            self._scenes[key] = painter.paint(world, pos, player, side, viewing.hovered)
        return self._scenes[key]

    def _changes(self, first_map: int, old: Picture | None, new: Picture) -> list[Shared]:
        key = first_map, id(old), id(new)
        if key not in self._updates:  # the entry holds `old`, so that no other picture can take its id
            self._updates[key] = old, [] if old == new else updates(first_map, old, new)
        return self._updates[key][1]

    def _far_maps(self, painter: Painter) -> tuple[int, Picture, list[Shared]]:
        if painter not in self._far:
            first, picture = _FAR_MAPS + 9 * len(self._far), painter.from_afar(self._engine.languages.default)
            self._far[painter] = first, picture, updates(first, None, picture)
        return self._far[painter]

    def _replace(self, key: PropKey, old: Prop | None, new: Prop | None) -> None:
        if isinstance(old, Screen):
            surface = self.surfaces.pop(old.pos)
            self._sight.place(surface, None)
            for frame in surface.frames:
                del self.frames[frame]
        if isinstance(new, Screen) and (tx := cast(Transaction | None, key[0])):
            frames = list(islice(self._engine.entity_ids, 9))
            surface = self.surfaces[new.pos] = Surface(self, new, tx, frames)
            for frame, (x, z) in zip(frames, SCREEN_CELLS, strict=True):
                self.frames[frame] = surface, new.pos.offset(x, 0, z)
            self._sight.place(surface, new.pos.chunk)
