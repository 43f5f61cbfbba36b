"""All that a plugin may import from the host. docs/plugins.md is the guide."""

from cardroom.api.events import (
    BlockUsed,
    BodyClicked,
    Breaking,
    Building,
    Importing,
    Joined,
    Left,
    Marked,
    Mirrored,
    RightsChanged,
    ScreenClicked,
    Sneaked,
    SpawnMoved,
    Started,
    Stood,
)
from cardroom.api.items import WOODS, CustomItem, Stack, totals
from cardroom.api.picture import SIZE, TILE, Box, Hotspot, Image, Picture, Pixels, Scene, Sprite, compose
from cardroom.api.server import API_VERSION, OwnerError, Save, Server
from cardroom.api.settings import Days, ItemName, Minutes, Seconds, Section, Settings
from cardroom.api.space import GROUND, Pos, Side
from cardroom.api.storage import Collection, Container, Scope, Slot, Stock
from cardroom.api.text import Argument, Language, Phrase, Refusal, Span, Text
from cardroom.api.transaction import Budget, Button, Figure, Label, Menu, Painter, Prop, Screen, Transaction
from cardroom.api.world import Player, Seat, World

__all__ = [
    "API_VERSION", "GROUND", "SIZE", "TILE", "WOODS", "Argument", "BlockUsed", "BodyClicked", "Box",
    "Breaking", "Budget", "Building", "Button", "Collection", "Container", "CustomItem", "Days", "Figure",
    "Hotspot", "Image", "Importing", "ItemName", "Joined", "Label", "Language", "Left", "Marked", "Menu",
    "Minutes", "Mirrored", "OwnerError", "Painter", "Phrase", "Picture", "Pixels", "Player", "Pos", "Prop",
    "Refusal", "RightsChanged", "Save", "Scene", "Scope", "Screen", "ScreenClicked", "Seat", "Seconds",
    "Section", "Server", "Settings", "Side", "Slot", "Sneaked", "Span", "SpawnMoved", "Sprite", "Stack",
    "Started", "Stock", "Stood", "Text", "Transaction", "World", "compose", "totals",
]  # fmt: skip
