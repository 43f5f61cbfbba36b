"""The plugin's part of `gofish audit`: each pot against its match, and each paused match against its mat."""

from collections import Counter
from collections.abc import Iterator

from cardroom.api import Save
from gofish_plugin.stakes.escrow import POTS
from gofish_plugin.state.records import MATCHES, PAUSED


def check(save: Save) -> Iterator[str]:
    paused = [match for _, match in save.records(PAUSED)]
    matches = [match for _, match in save.records(MATCHES)] + paused
    for match_id, copies in Counter(match.id for match in matches).items():
        if copies > 1:
            yield f"Match {match_id} exists {copies} times."
    pots = dict(save.containers(POTS))
    for match in matches:
        for person in match.people:
            pot = pots.pop((match.id, person.id), [])
            if pot != list(person.stake):
                yield f"Match {match.id}: {person.name} staked {list(person.stake)}, but the pot holds {pot}."
    for (match_id, _), pot in pots.items():
        yield f"A pot of {pot} belongs to match {match_id}, which is not being played."
    mats = Counter(stack.tag for stack in save.stacks())
    for match in paused:
        if mats[match.id] != 1:
            yield f"Paused match {match.id} is in {mats[match.id]} mats, not one."
