"""For each parser: `seeds()` to start from, and `run(data)`, which raises if any input is mishandled."""

from tests.fuzz import builds, files, network, room

TARGETS = {
    "framing": network.Framing,
    "login": network.Login,
    "forwarding": network.Forwarding,
    "packets": network.Packets,
    "settings": files.Settings,
    "manifest": files.Manifest,
    "recipes": files.Recipes,
    "texts": files.Texts,
    "builds": builds.Builds,
    "commands": room.Commands,
    "play": room.Play,
}
