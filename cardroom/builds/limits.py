"""What a file may ask of us, and how one is refused. docs/world.md lists the same limits."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardroom.api import OwnerError, Pos

MAX_SIDE = 2048
MAX_HEIGHT = 384
MAX_VOLUME = 1024 * 384 * 1024  # of a single file, which is held in memory; a world is read chunk by chunk
MAX_STATES = 65_535
MAX_REGIONS = 1000
MAX_DEPTH = 128
MAX_FILE_BYTES, MAX_FILE_TAGS = 1 << 30, 8_000_000
MAX_REGION_BYTES = 128 << 20
MAX_CHUNK_BYTES, MAX_CHUNK_TAGS = 32 << 20, 1_000_000

BEDROCK = "it is from Bedrock Edition. Convert it to Java Edition first, with Chunker for example."
_LONGEST_REFUSAL = 300


class Unreadable(Exception):
    """The cause and the way out, to follow the file's name."""


def damaged(what: str) -> Unreadable:
    return Unreadable(f"it is damaged: {what}. Save or download it again.")


def too_big(what: str) -> Unreadable:
    return Unreadable(f"it is too big: {what}. Take it in smaller parts.")


def check_size(size: Pos, volume: int = 0) -> None:
    if min(size) < 1:
        raise Unreadable("it holds no blocks. Select the build and save it again.")
    if max(size.x, size.z) > MAX_SIDE or size.y > MAX_HEIGHT:
        most = f"{MAX_SIDE:,} by {MAX_HEIGHT} by {MAX_SIDE:,}"
        raise too_big(f"{size.x:,} by {size.y:,} by {size.z:,} blocks, and the limit is {most}")
    if volume > MAX_VOLUME:
        raise too_big(f"{volume:,} blocks, and the limit for one file is {MAX_VOLUME:,}")


def printable(text: str, longest: int) -> str:
    """Text from a file, made safe for one line of a terminal."""
    return "".join(each if each.isprintable() else "?" for each in text[:longest])


@contextmanager
def refusing(path: Path, where: str = "") -> Iterator[None]:
    """Turns whatever is wrong with a file into one line for its owner."""
    try:
        yield
    except EOFError:
        cause = "it is cut short. Save or download it again."
    except MemoryError:
        cause = str(too_big("this machine's memory does not hold it"))
    except (zlib.error, zipfile.BadZipFile):
        cause = str(damaged("it does not unpack"))
    except OSError as error:
        cause = f"{error.strerror}." if error.strerror else str(damaged("it does not unpack"))
    except Unreadable as error:
        cause = str(error)
    else:
        return
    raise OwnerError(f"{path}: {where}{printable(cause, _LONGEST_REFUSAL)}")
