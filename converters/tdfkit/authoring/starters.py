"""The projects that `init` writes: one folder of starter/ for each dialect."""

from pathlib import Path

README = "README.md"

_MODELS = {
    "objects3d/mytower.3do": "the turret's model",
    "objects3d/mytower_dead.3do": "its wreck's model",
    "scripts/mytower.cob": "its compiled script",
}
# By dialect, what the starter names and cannot bring.
ART = {
    "ta": _MODELS | {"unitpics/mytower.pcx": "its picture", "anims/mytower_gadget.gaf": "its menu button"},
    "spring": _MODELS | {"unitpics/mytower.png": "its picture"},
    "kingdoms": _MODELS,
    "trainz": {"tower.im": "the tower's mesh", "thumbnail.jpg": "its picture, 240 by 180"},
}


def starter_files(dialect: str) -> dict[str, bytes]:
    """Each file by its path in the project."""
    folder = Path(__file__).with_name("starter")
    paths = sorted(path for path in (folder / dialect).rglob("*") if path.is_file())
    files = {path.relative_to(folder / dialect).as_posix(): path.read_bytes() for path in paths}
    art = "".join(f"- `{path}`: {what}\n" for path, what in ART[dialect].items())
    return files | {README: (folder / README).read_bytes() + art.encode()}
