"""Small icons. Each has its own shape, so that none depends on its colour."""

from functools import cache
from typing import Literal

from cardroom.api import Image
from gofish_plugin.board.drawing import paint
from gofish_plugin.board.drawing import palette as p

Name = Literal["book", "bot", "crown", "spark", "arrow", "pointer", "trophy", "chair"]

_COLOURS = {
    "w": p.WHITE,
    "s": p.SILVER,
    "k": p.INK,
    "g": p.GOLD,
    "a": p.AMBER,
    "r": p.RED,
    "q": p.AQUA,
    "f": p.MIST,
}
_ART: dict[Name, str] = {
    "book": """
        .aaaaaaaaaa
        agaggggggga
        agagaaaaaga
        agaggggggga
        agaggaaagga
        agaggggggga
        aaaaaaaaaaa
        awwwwwwwww.
        .aaaaaaaaaa
    """,
    "bot": """
        ......r......
        ......s......
        ..sssssssss..
        .sskkkkkkkss.
        ssskqqkqqksss
        ssskkkkkkksss
        .sssssssssss.
        ..sskskskss..
        ..sssssssss..
    """,
    "crown": """
        g.....g.....g
        gg...ggg...gg
        ggg.ggggg.ggg
        ggggggggggggg
        ggrgggqgggrgg
        ggggggggggggg
        aaaaaaaaaaaaa
    """,
    "spark": "...g... ...g... ..gwg.. ggwwwgg ..gwg.. ...g... ...g...",
    "arrow": """
        .......g....
        .......gg...
        .......ggg..
        ggggggggggg.
        gggggggggggg
        ggggggggggg.
        .......ggg..
        .......gg...
        .......g....
    """,
    "pointer": """
        ...kk.......
        ..kwwk......
        ..kwwk......
        ..kwwkkk....
        ..kwwkwwkkk.
        kkkwwkwwkwwk
        kwkwwwwwwwwk
        kwwwwwwwwwwk
        .kwwwwwwwwsk
        ..kwwwwwwsk.
        ...kssssssk.
        ...kkkkkkkk.
    """,
    "trophy": """
        ...ggggggggggg...
        ggggwgggggggaaggg
        g..gwgggggggaa..g
        g..gwgggggggaa..g
        .g.gwgggggggaa.g.
        ..gggwgggggaagg..
        .....gggggaa.....
        ......gggaa......
        .......gga.......
        .......gga.......
        .....gggggaa.....
        ....aaaaaaaaa....
    """,
    "chair": """
        ff.......
        ff.......
        ff.......
        ff.......
        ff.......
        fffffffff
        fffffffff
        ff.....ff
        ff.....ff
        ff.....ff
    """,
}


@cache
def icon(name: Name, across: int = 1, down: int = 1) -> Image:
    return Image(paint.scaled(paint.drawing(_ART[name], _COLOURS), across, down))
