"""Every operation on one input, through the library, the command line and HTTP."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import requests

import tdfkit

from . import inputs
from .timing import command

# Each takes a path for its output.
Work = Callable[[Path], object]


class Operation(NamedTuple):
    library: Work
    command_line: Work
    http: Callable[[str], object]  # takes the service's URL


class Workload:
    """One mod on disk in each form that an operation starts from."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def prepare(self, files: inputs.Files) -> "Workload":
        mod = inputs.write(self.folder / "mod", files)
        inputs.write(self.folder / "changed", inputs.rebalanced(files))
        for form in ("json", "yaml"):
            command("convert", mod, "--to", form, "-o", self.folder / form)()
        tdfkit.import_mod(mod, self.folder / "project")
        tdfkit.pack(mod, self.folder / "packed.ufo")
        for name in ("mod", "changed", "json", "yaml", "project"):
            shutil.make_archive(str(self.folder / name), "zip", self.folder / name)
        return self

    def operations(self) -> dict[str, Operation]:
        mod, changed, project = self.folder / "mod", self.folder / "changed", self.folder / "project"
        packed = self.folder / "packed.ufo"
        return {
            "to plain JSON": self._conversion("mod", "json", plain=True),
            "to JSON": self._conversion("mod", "json"),
            "to YAML": self._conversion("mod", "yaml"),
            "from JSON": self._conversion("json", "tdf"),
            "from YAML": self._conversion("yaml", "tdf"),
            "diff, all changed": Operation(
                lambda _: tdfkit.diff(mod, changed),
                lambda _: command("diff", mod, changed)(),
                self._post("diff", old="mod.zip", new="changed.zip"),
            ),
            "lint": Operation(
                lambda _: tdfkit.lint(mod),
                lambda _: command("lint", mod)(),
                self._post("lint", file="mod.zip"),
            ),
            "catalog": Operation(
                lambda _: tdfkit.catalog(mod),
                lambda _: command("catalog", mod)(),
                self._post("catalog", file="mod.zip"),
            ),
            "import": self._writer(tdfkit.import_mod, "import", mod, "mod.zip", ""),
            "build": self._writer(tdfkit.build, "build", project, "project.zip", ".ufo"),
            "pack": self._writer(tdfkit.pack, "pack", mod, "mod.zip", ".ufo"),
            "unpack": self._writer(tdfkit.unpack, "unpack", packed, "packed.ufo", ""),
        }

    def fresh_output(self) -> Path:
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        (self.folder / "out").mkdir()
        os.environ["TDFKIT_CACHE"] = str(self.folder / "out" / "cache")  # so that each build is a first one
        return self.folder / "out" / "result"

    def _conversion(self, source: str, to: str, plain: bool = False) -> Operation:
        def in_memory(_: Path) -> None:
            with tdfkit.convert_many(self.folder / source, to=to, plain=plain) as batch:
                assert all(file.document is not None for file in batch)

        options = ["--to", to, *["--plain"] * plain]
        return Operation(
            in_memory,
            lambda output: command("convert", self.folder / source, *options, "-o", output)(),
            self._post(f"convert?to={to}&plain={str(plain).lower()}", file=f"{source}.zip"),
        )

    def _writer(
        self, function: Callable[..., Any], name: str, source: Path, upload: str, suffix: str
    ) -> Operation:
        return Operation(
            lambda output: function(source, f"{output}{suffix}"),
            lambda output: command(name, source, "-o", f"{output}{suffix}")(),
            self._post(f"{name}?format={suffix[1:]}" if suffix else name, file=upload),
        )

    def _post(self, route: str, **parts: str) -> Callable[[str], object]:
        def post(url: str) -> None:
            files = {part: (name, (self.folder / name).read_bytes()) for part, name in parts.items()}
            with requests.Session() as session:
                session.trust_env = False  # no proxy
                session.post(f"{url}/v1/{route}", files=files, timeout=600).raise_for_status()

        return post
