"""Map packets for a change of picture, encoded once for everyone who needs the same one."""

from collections.abc import Iterator
from functools import lru_cache

from cardroom.api import Picture
from cardroom.api.composing import Region, cut, regions
from cardroom.protocol.messages import MapPatch, Shared


class _Patches:
    """The changed parts of a picture. They are drawn on demand, so the cache holds no pixels."""

    __slots__ = ("_first_map", "_region")

    def __init__(self, first_map: int, region: Region) -> None:
        self._first_map = first_map
        self._region = region

    def __iter__(self) -> Iterator[MapPatch]:
        return (MapPatch(self._first_map + patch.tile, *patch[1:]) for patch in cut(self._region))


@lru_cache(maxsize=4096)
def _shared(first_map: int, region: Region) -> Shared:
    return Shared(_Patches(first_map, region))


def updates(first_map: int, old: Picture | None, new: Picture) -> list[Shared]:
    """The packets from one picture to the next. All screens use the same map ids, and share them."""
    return [_shared(first_map, region) for region in regions(old, new)]
