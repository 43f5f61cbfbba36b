"""Where things lie on the 384x384 board. Row 0 is the far edge.

Letters are taller the farther away they are. Nothing is clickable in the nearest 50 rows, and the near
right corner is left empty because the player's arm covers it.
"""

from gofish_plugin.api.picture import Box

# How many sides clockwise from the viewer somebody sits.
NEAR, LEFT, FAR, RIGHT = range(4)

PANELS = {LEFT: Box(11, 66, 118, 88), FAR: Box(133, 10, 118, 88), RIGHT: Box(255, 66, 118, 88)}
POND = Box(131, 100, 122, 58)
HEADLINE = Box(12, 162, 360, 21)
PROMPT = Box(94, 189, 280, 26)
MIDDLE_PROMPT = PROMPT._replace(x=52)  # with no tray beside it
HAND = Box(94, 217, 280, 79)
STRIP = Box(94, 299, 280, 27)  # the near player's name and books
DIALOG = Box(94, 189, 280, 144)
LOG = Box(94, 329, 208, 45)
POT = Box(11, 336, 79, 38)
SHEET = Box(10, 10, 364, 328)
UNDER_SHEET = Box(22, 344, 280, 26)
TRAY = tuple(Box(11, 189 + 29 * row, 79, 28) for row in range(5))


def centre(box: Box) -> tuple[int, int]:
    return box.x + box.width // 2, box.y + box.height // 2


def inset(box: Box, across: int, down: int = 0) -> Box:
    return Box(box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down)


def row_of(count: int, width: int, widest_pitch: int) -> tuple[int, int]:
    """The left edge and pitch of a row in the hand's place: in front of the player, where that fits."""
    pitch = min(widest_pitch, (HAND.width - width) // max(count - 1, 1))
    return max(HAND.x, 192 - (pitch * (count - 1) + width) // 2), pitch
