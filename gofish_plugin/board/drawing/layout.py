"""Where things lie on the 384x384 board. Row 0 is the far edge.

Letters are taller the farther away they are. Nothing is clickable in the nearest 50 rows, and the near
right corner is left empty because the player's arm covers it. What changes often keeps within one map
where it can, since every map that a change touches costs a packet.
"""

from cardroom.api import Box

# How many sides clockwise from the viewer somebody sits.
NEAR, LEFT, FAR, RIGHT = range(4)

PANELS = {LEFT: Box(11, 67, 118, 88), FAR: Box(133, 11, 118, 88), RIGHT: Box(255, 67, 118, 88)}
POND = Box(131, 100, 122, 58)
HEADLINE = Box(12, 162, 360, 21)
PROMPT = Box(128, 189, 246, 28)
MIDDLE_PROMPT = PROMPT._replace(x=69)  # with no tray beside it
HAND = Box(128, 219, 246, 78)
STRIP = Box(128, 299, 246, 27)  # the near player's name and books
DIALOG = Box(128, 189, 246, 144)
LOG = Box(128, 328, 188, 46)
POT = Box(11, 336, 112, 38)
SHEET = Box(10, 10, 364, 328)
UNDER_SHEET = MIDDLE_PROMPT._replace(y=343)
UNDER_DIALOG = PROMPT._replace(y=343)
TRAY = tuple(Box(11, 189 + 29 * row, 112, 28) for row in range(5))


def centre(box: Box) -> tuple[int, int]:
    return box.x + box.width // 2, box.y + box.height // 2


def inset(box: Box, across: int, down: int = 0) -> Box:
    return Box(box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down)
