"""What the player reads and hears."""

from typing import NamedTuple

from .errors import demand
from .text import read_text


class BossBar(NamedTuple):
    text: str
    progress: float
    colour: int


class Hud:
    def __init__(self):
        self.chat = []
        self.action_bars = []
        self.titles = []  # (title, subtitle)
        self.sounds = []
        self.boss_bars = {}
        self._subtitle = ""

    def on_system_chat(self, reader):
        text = read_text(reader)
        (self.action_bars if reader.bool() else self.chat).append(text)

    def on_set_action_bar_text(self, reader):
        self.action_bars.append(read_text(reader))

    def on_set_titles_animation(self, reader):
        reader.unpack("3i")

    def on_set_subtitle_text(self, reader):
        self._subtitle = read_text(reader)

    def on_set_title_text(self, reader):
        self.titles.append((read_text(reader), self._subtitle))

    def on_sound(self, reader):
        reader.up_to(0, "sound id")
        self.sounds.append(reader.identifier())
        reader.optional(lambda: reader.one("f"))
        reader.up_to(10, "sound source")
        reader.unpack("3iffq")

    def on_boss_event(self, reader):
        def progress():
            return reader.within(reader.one("f"), 0, 1, "boss bar progress")

        def colour():
            return (reader.up_to(6, "boss bar colour"), reader.up_to(4, "boss bar notches"))[0]

        uuid, action = reader.uuid(), reader.up_to(4, "boss bar action")
        bar = self.boss_bars.get(uuid)
        demand(bar or action <= 1, "a boss bar is changed before it is added")
        match action:
            case 0:
                demand(not bar, "a boss bar is added twice, which makes two through Geyser")
                self.boss_bars[uuid] = BossBar(read_text(reader), progress(), colour())
                reader.within(reader.byte(), 0, 7, "boss bar flags")
            case 1:
                self.boss_bars.pop(uuid, None)
            case 2:
                self.boss_bars[uuid] = bar._replace(progress=progress())
            case 3:
                self.boss_bars[uuid] = bar._replace(text=read_text(reader))
            case 4:
                self.boss_bars[uuid] = bar._replace(colour=colour())
