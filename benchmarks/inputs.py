"""What the benchmarks read: real mods from TDFKIT_CORPUS, and made-up ones of awkward shapes."""

import os
import re
from collections.abc import Callable
from pathlib import Path

Files = dict[str, bytes]

_DATA_SUFFIXES = (".tdf", ".fbi", ".ota", ".gui")
_SPRING_MARKER = {"modinfo.lua": b"return {}\n"}
_WEAPON = (
    "[GUN{0}]\n{{\n\tname=Gun {0};\n\trange={1};\n\treloadtime=1.{2};\n\tweaponvelocity=320; // was 300\n"
    "\tareaofeffect=24;\n\tturret=1;\n\n\t[DAMAGE]\n\t{{\n\t\tdefault={1};\n\t}}\n}}\n"
)
_PLACED = (
    "\t\t\t[feature{0}]\n\t\t\t{{\n"
    "\t\t\t\tFeaturename=Rock{1};\n\t\t\t\tXPos={2};\n\t\t\t\tZPos={3};\n\t\t\t}}\n"
)
_MAP = (
    "[GlobalHeader]\n{{\n\tgravity=112;\n\t[Schema 0]\n\t{{\n\t\tType=Network 1;\n"
    "\t\t[specials] {{ [special0] {{ specialwhat=StartPos1; XPos=90; ZPos=90; }} }}\n"
    "\t\t[features]\n\t\t{{\n{0}\t\t}}\n\t}}\n}}\n"
)


def corpus() -> Path:
    if not os.environ.get("TDFKIT_CORPUS"):
        raise SystemExit("Set TDFKIT_CORPUS to the unpacked corpus of real mods; see docs/architecture.md.")
    return Path(os.environ["TDFKIT_CORPUS"])


def data_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in _DATA_SUFFIXES)


def write(folder: Path, files: Files) -> Path:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def unit(_: int = 1) -> Files:
    return {"units/ARMFLASH.FBI": (corpus() / "ta/retail/units/ARMFLASH.FBI").read_bytes()}


def xta(times: int) -> Files:
    """Each further copy has names of its own, so that it adds units, weapons and wrecks."""
    root = corpus() / "spring/xta"
    originals = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.*")}
    files = dict(originals)
    for copy in range(1, times):
        for name, data in originals.items():
            if name.startswith(("units/", "weapons/", "features/")):
                data = re.sub(
                    rb"(?im)^(\s*(?:weapon\d+|corpse|featuredead)\s*=\s*)(?=\w)", rb"\1c%d" % copy, data
                )
                data = re.sub(rb"(?im)^\[(?!unitinfo|damage|customparams|sfxtypes)", b"[c%d" % copy, data)
                folder, _, file = name.rpartition("/")
                files[f"{folder}/c{copy}{file}"] = data
    return files


def large_file(times: int) -> Files:
    """2 MB of weapons for each time."""
    text = "".join(_WEAPON.format(n, n % 900 + 1, n % 9 + 1) for n in range(13_000 * times))
    return {"weapons/guns.tdf": _crlf(text), **_SPRING_MARKER}


def large_map(times: int) -> Files:
    """5,000 placed features for each time."""
    items = "".join(_PLACED.format(n, n % 7, n % 500, n // 500) for n in range(5_000 * times))
    return {"maps/Scree.ota": _crlf(_MAP.format(items))}


def _crlf(text: str) -> bytes:
    return text.replace("\n", "\r\n").encode()


def comments(times: int) -> Files:
    """0.5 MB for each time, nearly all of it comments."""
    notes = "".join(
        f"// note {n} on how this was balanced\r\n/* and why,\r\n   at length */\r\n"
        for n in range(7_500 * times)
    )
    return {"weapons/notes.tdf": f"{notes}[GUN]\r\n{{\r\n\trange=100;\r\n}}\r\n".encode(), **_SPRING_MARKER}


def rebalanced(files: Files) -> Files:
    """A new version in which every unit and every weapon, and one placed item in five hundred, has changed."""
    change = re.compile(rb"(?im)^(\s*(?:maxdamage|range)\s*=\s*|\s*XPos=(?=499;))")
    return {name: change.sub(rb"\g<1>1", data) for name, data in files.items()}


SHAPES: dict[str, Callable[[int], Files]] = {
    "spring/xta": xta,
    "one large file": large_file,
    "a large map": large_map,
    "nearly all comments": comments,
}
