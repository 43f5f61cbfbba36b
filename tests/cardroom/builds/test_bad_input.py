import copy
import gzip
import random
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest

from cardroom.api import OwnerError, Pos
from cardroom.builds import nbt, read_build
from tests.cardroom.builds import files
from tests.cardroom.builds.files import as_folder, blocks_of, chunk, packed, regions, zipped
from tests.fuzz.builds import Builds

SMALL = files.sponge((2, 2, 2), {(0, 0, 0): "stone"}, version=2)
WORLD = regions({(0, 0): packed(chunk({(0, 0, 0): "stone"}))})
OLD_CHUNK = {"Level": {"Sections": [{"Y": 0, "Blocks": bytes(4096)}]}}


def refusal(path, area=None):
    with pytest.raises(OwnerError) as caught:
        blocks_of(read_build(path, area))
    [line] = str(caught.value).splitlines()
    assert line.startswith(f"{path}: ")
    return line


BAD_FILES = {
    "picture": (b"\x89PNG\r\n" + bytes(99), "not a build"),
    "empty": (b"", "not a build"),
    "packed text": (gzip.compress(b"hello"), "not a build"),
    "level.dat": (files.level()["level.dat"], "not a build"),
    "mcstructure": (b"\x0a\0\0\x03\x0e\0format_version\1\0\0\0\0", "Bedrock"),
    "mcworld": (zipped({"db/CURRENT": b"", "level.dat": b""}), "Bedrock"),
    "zip of something else": (zipped({"a.txt": b""}), "no world's region files"),
    "zip cut short": (zipped(WORLD)[:-30], "cut short"),
    "bzip2": (zipped(WORLD, method=zipfile.ZIP_BZIP2), "Unzip it"),
    "two worlds": (zipped({f"{at}/{name}": WORLD[name] for at in "ab" for name in WORLD}), "several worlds"),
    "region cut short": (zipped({name: data[:-9] for name, data in WORLD.items()}), "cut short"),
    "1.12 world": (zipped(regions({(0, 0): packed(OLD_CHUNK)})), "before 1.13"),
    "lost mcc": (zipped(regions({(0, 0): b"\x82"})), "c.0.0.mcc is missing"),
    "bad chunk": (zipped(regions({(0, 0): packed(chunk({})), (2, 1): b"\2bad"})), "near 32,16 it is damaged"),
    "checksum": (gzip.compress(nbt.encode(SMALL))[:-8] + bytes(8), "damaged"),
    "too few blocks": (nbt.encode(SMALL | {"BlockData": bytes(7)}), "does not match its size"),
    "too many blocks": (nbt.encode(SMALL | {"BlockData": bytes(9)}), "does not match its size"),
    "beyond the palette": (nbt.encode(SMALL | {"BlockData": b"\2" * 8}), "not in its palette"),
    "version 4": (nbt.encode(SMALL | {"Version": 4}), "version 4"),
    "no size": (nbt.encode(SMALL | {"Width": 0}), "holds no blocks"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_refusal_names_its_cause(tmp_path, name):
    data, cause = BAD_FILES[name]
    (path := tmp_path / "build").write_bytes(data)
    assert cause in refusal(path).removeprefix(str(path))


def test_a_file_cut_at_any_byte_is_refused(tmp_path):
    whole = gzip.compress(nbt.encode(SMALL))
    for length in range(2, len(whole)):
        (path := tmp_path / "build").write_bytes(whole[:length])
        assert "cut short" in refusal(path)


def test_folders_and_areas_that_will_not_do(tmp_path):
    assert "No such file" in refusal(tmp_path / "missing.schem")
    assert "Bedrock" in refusal(as_folder(tmp_path / "pocket", {"db/CURRENT": b"", "level.dat": b"\x0a"}))
    assert "taken whole" in refusal(files.write(tmp_path / "build", SMALL), (0, 0, 1, 1))
    world = as_folder(tmp_path / "world", WORLD)
    assert "nothing from 16,0 to 40,9" in refusal(world, (16, 0, 40, 9))
    assert "the limit is 2,048 by 384 by 2,048" in refusal(world, (0, 0, 2048, 0))
    assert read_build(world, (0, 0, 2047, 2047)).size == (2048, 384, 2048)


CAPPED = """
import resource, sys
from pathlib import Path
from cardroom.api import OwnerError, Pos
from cardroom.builds import read_build
resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for name in sys.argv[1:]:
    try:
        list(read_build(Path(name)).columns(Pos(0, 0, 0)))
    except OwnerError as error:
        print(error)
"""


def test_files_past_the_limits_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    zeros = gzip.compress(bytes(1 << 24)) * 130  # over 2 GiB, as gzip's members follow one another
    array = b"\x0a\0\0\x07\0\0\x7f\xff\xff\xff"
    far_apart = [files.litematic_region((1, 1, 1), {}, start=(x, 0, 0)) for x in (0, 10**9)]
    bombs = [
        (gzip.compress(array) + zeros, "more than 1,024 MiB"),
        (gzip.compress(b"\x0a\0\0\x09\0\0\x0a\x7f\xff\xff\xff") + zeros, "more than 8,000,000 tags"),
        (b"\x0a\0\0" * 100_000, "more than 128 deep"),
        (nbt.encode(SMALL | files.dimensions((2048, 384, 2048))), "the limit for one file is 402,653,184"),
        (nbt.encode(SMALL | {"Palette": {"stone": 2**31 - 1}}), "more than 65,535 kinds"),
        (nbt.encode(files.structure((10**9, 1, 1), {(0, 0, 0): "stone"})), "the limit is 2,048"),
        (nbt.encode(files.litematic(*far_apart)), "the limit is 2,048"),
        (nbt.encode(files.litematic(*far_apart[:1] * 1001)), "more than 1,000 regions"),
        (zipped(regions({(0, 0): b"\2" + zlib.compress(array + bytes(40 << 20), 1)})), "more than 32 MiB"),
        (zipped({name: data + bytes(128 << 20) for name, data in WORLD.items()}), "more than 128 MiB"),
    ]
    as_folder(tmp_path, {str(number): data for number, (data, _) in enumerate(bombs)})
    command = [sys.executable, "-c", CAPPED, *(tmp_path / str(number) for number in range(len(bombs)))]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=True)
    for line, (_, cause) in zip(done.stdout.splitlines(), bombs, strict=True):
        assert cause in line


def test_mutated_bytes_are_read_or_refused():
    target, chance = Builds(), random.Random(14)
    outcomes = set()
    for seed in target.seeds():
        for _ in range(40):
            data = bytearray(seed)
            for _ in range(chance.randint(1, 3)):
                data[chance.randrange(1, len(data))] = chance.choice(
                    [0, 1, 9, 10, 255, chance.randrange(256)]
                )
            outcomes.add(target.run(bytes(data)))
    assert outcomes == {"read", "refused"}


def slots(tag):
    for key, inner in tag.items() if isinstance(tag, dict) else enumerate(tag):
        yield tag, key
        if isinstance(inner, dict | list):
            yield from slots(inner)


def test_any_tag_may_have_a_wrong_type_or_value():
    wrong = [-1, 2**31 - 1, "", "a[", b"\xff", [], [[]], ["a"], {}, Pos(-1, 99, 0), np.zeros(3, np.uint64)]
    target, chance = Builds(), random.Random(14)
    outcomes = set()
    for kind, root in copy.deepcopy(target.roots()):
        for parent, key in list(slots(root)):
            right = parent[key]
            for parent[key] in chance.sample(wrong, 3):
                outcomes.add(target.run(kind + nbt.encode(root)))
            parent[key] = right
    assert outcomes == {"read", "refused"}
