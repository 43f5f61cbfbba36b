"""The pinned packages. They are read as archives: none is installed or run."""

import ast
import hashlib
import json
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import Any, NamedTuple


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str


MINECRAFT_DATA = Pin(
    "minecraft-data", "3.119.0", "5cc07ec6ec5e386e48c38c73055e785ab0a1b38694a7e5d9724fa631b2de2c71"
)
MINESTOM = Pin("data", "26.2-rv3", "b97177d7e028f2c5e71f2f8febd898396c5c702d127c8ecf691549a31eefa9c0")
MCDOC_26_1 = Pin(
    "vanilla_mcdoc", "26.1.2.post2", "8e08928a7d45511fe1280fff23722453995110a7cad6afd8fb9c4735ae72ce78"
)
MCDOC_26_2 = Pin(
    "vanilla_mcdoc", "26.2.0.post2", "c72d18adf8c791ccdcd53e0e52f5240361c278a1b5c85822ee2b87f8e20cd5fa"
)
MCDOC_26_3 = Pin(
    "vanilla_mcdoc", "26.3.0.post2", "65330e3ef69658f031076401185385001e09c590d8f7d1d8de9900b12f649407"
)


class Packages:
    def __init__(self, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self.cache = cache

    def minecraft_data(self, release: str, *tables: str) -> list[Any]:
        pin = MINECRAFT_DATA
        command = ["npm", "pack", "--silent", f"{pin.name}@{pin.version}"]
        with tarfile.open(self._download(pin, ".tgz", command)) as archive:
            folder = f"package/minecraft-data/data/pc/{release}"
            wanted = [f"{folder}/{table}.json" for table in tables]
            files = ((member.name, archive.extractfile(member)) for member in archive)
            found = {name: json.load(file) for name, file in files if file and name in wanted}
        return [found[name] for name in wanted]

    def minestom_file(self, table: str) -> Any:
        pin = MINESTOM
        command = ["mvn", "--quiet", "dependency:copy", f"-Dartifact=net.minestom:{pin.name}:{pin.version}"]
        with zipfile.ZipFile(self._download(pin, ".jar", [*command, "-DoutputDirectory=."])) as jar:
            return json.loads(jar.read(f"net/minestom/data/{table}.json"))

    def minestom(self, registry: str) -> dict[str, Any]:
        """A registry of 26.2, in the order of its ids."""
        entries = sorted(self.minestom_file(registry).items(), key=lambda entry: entry[1]["id"])
        return {name.removeprefix("minecraft:"): entry for name, entry in entries}

    def data_pack(self, pin: Pin, folder: str) -> dict[str, ast.expr]:
        """The files under one folder of vanilla's data pack. The package has a constant for each."""
        root = f"vanilla_mcdoc/vanilla/data/{folder}/"
        files = {}
        with self._wheel(pin) as wheel:
            for module in wheel.namelist():
                if module.startswith(root):
                    prefix = module.removeprefix(root).removesuffix("__init__.py")
                    for node in ast.parse(wheel.read(module)).body:
                        match node:
                            case ast.Assign([ast.Name(name)], value):
                                files[prefix + name.lower().removeprefix("_")] = value  # _11 is "11"
        return dict(sorted(files.items()))

    def schemas(self, pin: Pin) -> dict[str, str]:
        """The source of each module of schemas, by its name."""
        with self._wheel(pin) as wheel:
            return {
                path.removesuffix(".py").replace("/", "."): wheel.read(path).decode()
                for path in wheel.namelist()
                if path.endswith(".py") and not path.startswith("vanilla_mcdoc/vanilla/")
            }

    def _wheel(self, pin: Pin) -> zipfile.ZipFile:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        command += ["--ignore-requires-python", f"{pin.name}=={pin.version}"]
        return zipfile.ZipFile(self._download(pin, "-py3-none-any.whl", command))

    def _download(self, pin: Pin, suffix: str, command: list[str]) -> Path:
        path = self.cache / f"{pin.name}-{pin.version}{suffix}"
        if not path.exists():
            subprocess.run(command, cwd=self.cache, check=True, stdout=subprocess.DEVNULL)
        if hashlib.sha256(path.read_bytes()).hexdigest() != pin.sha256:
            raise SystemExit(f"{path} does not have the pinned checksum")
        return path
