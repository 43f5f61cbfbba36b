"""Screens of 3x3 maps: a picture for each viewer, sent as changes, and what their pointer is on."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count, islice

from gofish_plugin.api.compose import patches
from gofish_plugin.api.events import ScreenClicked
from gofish_plugin.api.picture import TILE, Box, Hotspot, Patch, Picture, Scene
from gofish_plugin.api.props import Prop, Screen
from gofish_plugin.api.server import Painter, World
from gofish_plugin.api.space import Pos, Side
from gofish_plugin.host import intents, messages
from gofish_plugin.host.messages import Shared
from gofish_plugin.host.world.engine import Engine, attempt
from gofish_plugin.host.world.player import Player, Point
from gofish_plugin.host.world.props import PROPS, SCREEN_CELLS
from gofish_plugin.host.world.sight import Sight

_FAR_MAPS = 1  # the first of the nine maps that all distant screens share
_FOLLOW_STANDING = 12  # within so many blocks a screen is kept up to date
_FOLLOW_SEATED = 6
_REACH = 7
_OVERHANG = 1.8  # from a screen's centre to that of a body that still reaches over it
_CHAIRS = 2  # blocks from a screen's centre
_PICTURE_HEIGHT = 1 / 128
_FRAME_CENTRE = 1 / 32
_FRAMES_PER_TICK = 24  # under load, animations skip frames so that clicks need not wait


def upright(side: Side, x: float, z: float) -> tuple[float, float]:
    """Turn an offset from a screen's centre into (across, down) as seen from `side`."""
    return ((x, z), (z, -x), (-x, -z), (-z, x))[side]


@lru_cache(maxsize=256)
def _shared(first_map: int, patch: Patch) -> Shared:
    return Shared([messages.MapPatch(first_map + patch.tile, *patch[1:])])


@lru_cache(maxsize=32)
def _updates(first_map: int, old: Picture | None, new: Picture) -> list[Shared]:
    return [_shared(first_map, patch) for patch in patches(old, new)]


@dataclass(eq=False)
class Viewing:
    """One player's sight of one screen."""

    surface: "Surface"
    player: Player
    side: Side | None = None  # None while they are too far away to follow it
    framed: tuple[int, Side] | None = None  # the maps and rotation that their frames have
    scene: Scene | None = None
    hovered: Hashable = None

    def pixel(self, direction: Point) -> tuple[float, float] | None:
        """Where a line from the eye meets the picture, which lies below the top of the frames' boxes."""
        (eye_x, eye_y, eye_z), (dx, dy, dz), centre = self.player.eye, direction, self.surface.pos
        height = eye_y - centre.y - _PICTURE_HEIGHT
        if self.side is None or height <= 0 or dy > -1e-6:
            return None
        scale = height / -dy
        if scale * math.hypot(dx, dy, dz) > _REACH:
            return None
        x, z = eye_x + dx * scale - centre.x - 0.5, eye_z + dz * scale - centre.z - 0.5
        across, down = upright(self.side, x, z)
        return (across + 1.5) * TILE, (down + 1.5) * TILE

    def hit(self, direction: Point) -> Hotspot | None:
        pixel = self.pixel(direction)
        return self.scene.hit(*pixel) if pixel and self.scene else None


class Surface:
    def __init__(self, screens: "Screens", pos: Pos, frames: list[int], first_map: int) -> None:
        self._screens = screens
        self.pos = pos
        self.frames = frames
        self.first_map = first_map
        self.followers: dict[Player, Viewing] = {}
        self._appear = Shared(
            [
                messages.AddFrame(frame, pos.offset(x, 0, z))
                for frame, (x, z) in zip(frames, SCREEN_CELLS, strict=True)
            ]
        )
        self._framings: dict[tuple[int, Side], Shared] = {}

    def show(self, viewer: Player) -> None:
        viewer.send(self._appear)
        self._screens.gain(Viewing(self, viewer))

    def hide(self, viewer: Player) -> None:
        viewer.send(messages.Remove(tuple(self.frames)))
        self._screens.lose(self, viewer)

    def framing(self, first_map: int, side: Side) -> Shared:
        """Which map goes in which frame, and how it is turned, for someone on this side."""
        if (first_map, side) not in self._framings:
            tiles = (upright(side, x, z) for x, z in SCREEN_CELLS)
            self._framings[first_map, side] = Shared(
                [
                    messages.FrameMap(frame, first_map + int(3 * (down + 1) + across + 1), side)
                    for frame, (across, down) in zip(self.frames, tiles, strict=True)
                ]
            )
        return self._framings[first_map, side]


class Watcher:
    """What one player has to do with screens."""

    def __init__(self) -> None:
        self.viewings: dict[Surface, Viewing] = {}
        self.following: list[Viewing] = []
        self.column: tuple[int, int, bool] | None = None
        self.has_far_maps = False
        self.attacked: Viewing | None = None
        self.pressed: Box | None = None  # what their last right click began on


class Screens:
    def __init__(self, engine: Engine, sight: Sight, world: World) -> None:
        self._engine = engine
        self._sight = sight
        self._world = world
        self.painter: Painter | None = None
        self._surfaces: dict[Pos, Surface] = {}
        self._frames: dict[int, tuple[Surface, Pos]] = {}
        self._first_maps = count(_FAR_MAPS + 9, 9)
        self._free_maps: list[int] = []
        self._watchers: dict[Player, Watcher] = {}
        self._stale: dict[Viewing, None] = {}
        self._moving: dict[Viewing, None] = {}
        self._aiming: dict[Player, None] = {}
        self._far_maps: list[Shared] = []
        engine.watch(PROPS, self._replace)
        engine.before_flush.append(self._paint_stale)

    def add(self, player: Player) -> None:
        self._watchers[player] = Watcher()

    def remove(self, player: Player) -> None:
        del self._watchers[player]
        self._aiming.pop(player, None)

    def repaint(self, pos: Pos, player: Player | None) -> None:
        followers = self._surfaces[pos].followers if pos in self._surfaces else {}
        for viewer, viewing in followers.items():
            if player in (None, viewer):
                self._stale[viewing] = None
                if viewing.hovered is not None:  # it may be about to move from under the pointer
                    self._aiming[viewer] = None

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
        self._stale.pop(viewing, None)
        self._moving.pop(viewing, None)

    def on_arrival(self, player: Player) -> None:
        watcher = self._watchers[player]
        column = math.floor(player.x), math.floor(player.z), player.seat_y is None
        if column != watcher.column:
            watcher.column = column
            for viewing in watcher.viewings.values():
                self._face(viewing)
        if watcher.following:
            self._aiming[player] = None

    def is_in_the_way(self, player: Player) -> bool:
        """Whether they stand on a screen that someone sits at. Their body would take the clicks."""
        for viewing in self._watchers[player].following:
            x, y, z = viewing.surface.pos
            if 0 <= player.y - y < 2 and max(abs(player.x - x - 0.5), abs(player.z - z - 0.5)) < _OVERHANG:
                return any(one.seat_y is not None for one in self._sight.near(x + 0.5, z + 0.5, _CHAIRS))
        return False

    def on_look(self, player: Player) -> None:
        """A left click has no position of its own: it is wherever the look of the same tick points."""
        watcher = self._watchers[player]
        if watcher.following:
            self._aiming[player] = None
        viewing, watcher.attacked = watcher.attacked, None
        if viewing and viewing.side is not None:
            self._click(viewing, viewing.hit(player.gaze), right=False, repeat=False)

    def on_attack(self, player: Player, attack: intents.Attack) -> None:
        self._watchers[player].attacked = self._within_reach(player, attack.id)

    def on_use(self, player: Player, use: intents.UseEntity) -> None:
        viewing = self._within_reach(player, use.id)
        if viewing is None or max(abs(use.x), abs(use.y), abs(use.z)) > 1:
            return
        (x, y, z), (eye_x, eye_y, eye_z) = self._frames[use.id][1], player.eye
        direction = x + 0.5 + use.x - eye_x, y + _FRAME_CENTRE + use.y - eye_y, z + 0.5 + use.z - eye_z
        watcher, pixel = self._watchers[player], viewing.pixel(direction)
        repeat = player.repeats_use(self._engine.clock())
        if repeat and pixel and watcher.pressed and watcher.pressed.contains(*pixel):
            return
        spot = viewing.hit(direction)
        watcher.pressed = spot.box if spot else pixel and Box(int(pixel[0]) - 4, int(pixel[1]) - 4, 9, 9)
        self._click(viewing, spot, right=True, repeat=repeat)

    def hover(self) -> None:
        players, self._aiming = self._aiming, {}
        for player in players:
            gaze = player.gaze
            for viewing in self._watchers[player].following:
                spot = viewing.hit(gaze)
                if viewing.hovered != (target := spot.target if spot else None):
                    viewing.hovered = target
                    self._stale[viewing] = None

    def animate(self) -> None:
        self._stale.update(dict.fromkeys(islice(self._moving, _FRAMES_PER_TICK)))

    def _within_reach(self, player: Player, frame: int) -> Viewing | None:
        if frame not in self._frames:
            return None
        surface, (x, y, z) = self._frames[frame]
        near = math.dist(player.eye, (x + 0.5, y, z + 0.5)) <= _REACH
        return surface.followers.get(player) if near else None

    def _click(self, viewing: Viewing, spot: Hotspot | None, *, right: bool, repeat: bool) -> None:
        event = ScreenClicked(viewing.player, viewing.surface.pos, spot and spot.target, right, repeat)
        self._engine.run(partial(self._engine.publish, event), viewing.player)

    def _face(self, viewing: Viewing) -> None:
        player, centre = viewing.player, viewing.surface.pos
        x, z = math.floor(player.x) - centre.x, math.floor(player.z) - centre.z
        limit = _FOLLOW_STANDING if player.seat_y is None else _FOLLOW_SEATED
        if max(abs(x), abs(z)) > limit:
            self._turn(viewing, None)
        elif viewing.side is None or upright(viewing.side, x, z)[1] < max(abs(x), abs(z)):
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
        viewing.side = side
        self._stale[viewing] = None

    def _paint_stale(self) -> None:
        if self._stale and self.painter:
            self._engine.now = self._engine.clock()
            stale, self._stale = self._stale, {}
            for viewing in stale:
                attempt(self._paint, viewing, self.painter)

    def _paint(self, viewing: Viewing, painter: Painter) -> None:
        player, surface = viewing.player, viewing.surface
        self._moving.pop(viewing, None)
        if viewing.side is None:
            self._send_far_maps(player, painter)
            framed = _FAR_MAPS, Side.SOUTH
        else:
            old = viewing.scene and viewing.scene.picture
            scene = painter.paint(self._world, surface.pos, player, viewing.side, viewing.hovered)
            if scene.picture != old:
                player.send(*_updates(surface.first_map, old, scene.picture))
            viewing.scene = scene
            if scene.moving:
                self._moving[viewing] = None
            framed = surface.first_map, viewing.side
        if framed != viewing.framed:
            viewing.framed = framed
            player.send(surface.framing(*framed))

    def _send_far_maps(self, player: Player, painter: Painter) -> None:
        watcher = self._watchers[player]
        if not watcher.has_far_maps:
            if not self._far_maps:
                self._far_maps = _updates(_FAR_MAPS, None, painter.from_afar(self._engine.languages.default))
            player.send(*self._far_maps)
            watcher.has_far_maps = True

    def _replace(self, key: Hashable, old: Prop | None, new: Prop | None) -> None:
        if isinstance(old, Screen):
            surface = self._surfaces.pop(old.pos)
            self._sight.place(surface, None)
            self._free_maps.append(surface.first_map)
            for frame in surface.frames:
                del self._frames[frame]
        if isinstance(new, Screen):
            frames = list(islice(self._engine.entity_ids, 9))
            first_map = self._free_maps.pop() if self._free_maps else next(self._first_maps)
            surface = self._surfaces[new.pos] = Surface(self, new.pos, frames, first_map)
            for frame, (x, z) in zip(frames, SCREEN_CELLS, strict=True):
                self._frames[frame] = surface, new.pos.offset(x, 0, z)
            self._sight.place(surface, new.pos.chunk)
