import pytest

from cardroom.api import WOODS, OwnerError
from cardroom.protocol import catalogue

ITEMS = {
    **{name: item.stack_size for name, item in catalogue.vanilla_items().items()},
    **{f"{wood}_{piece}": 64 for wood in WOODS for piece in ("game_chair", "large_game_table")},
    "go_fish_mat": 1,
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refusal(function, *arguments, **options):
    """The message of the OwnerError that the call must raise, which is one line."""
    with pytest.raises(OwnerError) as caught:
        function(*arguments, **options)
    message = str(caught.value)
    assert len(message.splitlines()) == 1
    return message
