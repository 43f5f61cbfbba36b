"""What restoring a backup does to bans, operators, the whitelist and permissions."""

from collections.abc import Iterable, Mapping

from cardroom.access.marks import BANNED, EVERYONE, MARKS, OPERATOR, WHITELISTED, Mark, waiting_on
from cardroom.core.rows import Row
from cardroom.core.state import read

Marks = Mapping[tuple[str, str], Mark]

_STANDING = {BANNED: "banned", OPERATOR: "an operator", WHITELISTED: "on the whitelist"}


def _marks_in(rows: Iterable[Row]) -> Marks:
    marks = (row for row in rows if row.kind == MARKS.kind)
    return {read(row, row.key, MARKS.key_type): read(row, row.data, Mark) for row in marks}


def undone(save: Iterable[Row], backup: Iterable[Row]) -> list[str]:
    """A line for each change of standing that going from `save` to `backup` makes."""
    current, restored = _marks_in(save), _marks_in(backup)
    lifted = sorted(_line(kind, mark, holds=False) for kind, mark in _missing(current, restored))
    return lifted + sorted(_line(kind, mark, holds=True) for kind, mark in _missing(restored, current))


def _missing(marks: Marks, others: Marks) -> Iterable[tuple[str, Mark]]:
    """The marks that only the first set has. One on a name equals the same on that player's id."""
    by_name = {(waiting_on(mark.name), kind): mark for (_, kind), mark in others.items()}
    for (holder, kind), mark in marks.items():
        twin = (
            others.get((holder, kind))
            or others.get((waiting_on(mark.name), kind))
            or by_name.get((holder, kind))
        )
        if twin is None or (kind not in _STANDING and twin.note != mark.note):
            yield kind, mark


def _line(kind: str, mark: Mark, *, holds: bool) -> str:
    if (mark.name, kind) == (EVERYONE, WHITELISTED):
        return f"The whitelist is {'on' if holds else 'off'} again."
    who = "Everyone" if mark.name == EVERYONE else mark.name
    standing = _STANDING.get(kind, f"{mark.note} {kind}")
    why = f" ({mark.note})" if kind == BANNED and mark.note else ""
    line = f"{who} is {standing} again{why}." if holds else f"{who} is no longer {standing}{why}."
    return "".join(character if character.isprintable() else "?" for character in line)
