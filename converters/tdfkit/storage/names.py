"""What a file's name says about it, and which names are safe."""

import os
import re
from collections.abc import Iterable

from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError

CONFIG_NAME = "tdfkit.yaml"
TDF_SUFFIXES = (".tdf", ".fbi", ".ota", ".gui", ".smd")
DOCUMENT_FORMS = {".json": "json", ".yaml": "yaml", ".yml": "yaml"}
HPI_SUFFIXES = (".hpi", ".ufo", ".ccx", ".gp3", ".kmp")
ARCHIVE_SUFFIXES = (
    *HPI_SUFFIXES,
    *(".zip", ".sdz", ".7z", ".sd7"),
    *(".tar", ".tgz", ".tar.gz", ".tbz2", ".tar.bz2", ".txz", ".tar.xz"),
)
UNREAD_SUFFIXES = (".rar", ".cdp")  # archives that mods come in, and that tdfkit neither reads nor writes
# What version control and file managers keep beside a mod.
HOUSEKEEPING = frozenset({".git", ".hg", ".svn", ".bzr", ".jj", "__MACOSX", ".DS_Store"})
DRAFT_PREFIX = ".tdfkit-"  # of output that is still being written
# "._" begins the metadata files that macOS adds to a tar or to a disk of another format.
HOUSEKEEPING_PREFIXES = ("._", DRAFT_PREFIX)

Listing = dict[str, list[str]]  # folder ("" or ending with "/") -> the names of its files

_TEXT_SUFFIXES = (*TDF_SUFFIXES, *DOCUMENT_FORMS, "config.txt", "armor.txt")
LONGEST_PATH = 1024
_UNWRITABLE = (
    r'(?i)[\x00-\x1f<>:"|?*\\]|[. ]\Z|\A(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|\Z)'
)

# Matches nearly every real path, which then needs none of the slower checks.
_PLAINLY_PORTABLE = r"(?ai)((?!con\b|prn\b|aux\b|nul\b|com\d|lpt\d)\w[\w .-]{0,200}\w(/(?!\Z)|\Z))+"


def suffix_of(path: str) -> str:
    """The extension in lower case, with its dot."""
    return os.path.splitext(path)[1].lower()


def folder_of(path: str) -> str:
    """The folder with its closing "/", or "" at the top."""
    return path[: path.rfind("/") + 1]


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def by_folder(paths: Iterable[str]) -> Listing:
    """Group paths, so that rules run once a folder and not once a file."""
    listing: Listing = {}
    for path in paths:
        cut = path.rfind("/") + 1
        listing.setdefault(path[:cut], []).append(path[cut:])
    return listing


def common_folder(paths: Iterable[str]) -> str:
    """The deepest folder that holds all the paths."""
    return folder_of(os.path.commonprefix(list(paths)))  # noqa: RUF071


def ending_with(paths: Iterable[str], endings: tuple[str, ...]) -> list[str]:
    """The paths with one of these lower-case endings."""
    return [path for path in paths if path.lower().endswith(endings)]


def is_text(path: str) -> bool:
    """Whether some dialect, or a YAML project, would parse a file of this name."""
    return path.lower().endswith(_TEXT_SUFFIXES)


def is_definition(path: str) -> bool:
    """Whether a file of this name may hold definitions, as text or as Lua."""
    return path.lower().endswith((*_TEXT_SUFFIXES, ".lua"))


def is_likely_read(path: str) -> bool:
    """Whether most operations read a file of this name, so that it is worth unpacking early."""
    return is_definition(path) or path.lower().endswith(ARCHIVE_SUFFIXES)


def is_housekeeping(path: str) -> bool:
    """Whether version control, a file manager or a killed run made this file, or a folder around it."""
    path = f"/{path}"
    if "/." not in path and "/_" not in path:  # as for nearly every file
        return False
    return any(name in HOUSEKEEPING or name.startswith(HOUSEKEEPING_PREFIXES) for name in path.split("/"))


def split_document_name(name: str) -> tuple[str, str | None]:
    """`A.FBI.yaml` gives ("A.FBI", "yaml"), and `A.FBI` gives ("A.FBI", None)."""
    form = DOCUMENT_FORMS.get(suffix_of(name))
    return (os.path.splitext(name)[0] if form else name), form


def member_path(name: str, archive: str) -> str:
    """An archive member's name as a relative path with "/". One that could lead elsewhere is refused."""
    path = name.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if len(path) > LONGEST_PATH:
        raise _unsafe(name, f"is longer than {LONGEST_PATH} characters", archive)
    if path.startswith("/") or ".." in parts or (parts and parts[0][1:2] == ":") or "\0" in path:
        raise _unsafe(name, "leads outside the archive", archive)
    return "/".join(parts)


def check_portable(path: str) -> None:
    """Refuse a relative path that on some system is not an ordinary file below its folder."""
    if re.fullmatch(_PLAINLY_PORTABLE, path):
        return
    parts = path.split("/")
    if any(part in ("", ".", "..") or part.lower() in (".git", "git~1") for part in parts):
        raise _unsafe(path, "leads outside the output folder or into its repository", path)
    if any("\ud800" <= character <= "\udfff" for character in path):
        raise _unsafe(path, "is not UTF-8 text, so no other system would show it alike", path)
    if any(len(part.encode()) > 255 for part in parts):
        raise _unsafe(path, "has a part longer than 255 bytes", path)
    if any(re.search(_UNWRITABLE, part) for part in parts):
        raise _unsafe(path, "is a device or not a valid file name on Windows", path)


def check_output_paths(paths: list[str]) -> None:
    """Refuse a set of names that could not all exist, safely, on every system."""
    faults = [clash._replace(severity="error") for clash in case_clashes(paths)]
    for path in paths:
        try:
            check_portable(path)
        except InputError as error:
            faults += error.diagnostics
    files = {path.lower() for path in paths}
    for path in {folder_of(path): path for path in paths}.values():
        folder = path
        while folder := folder.rpartition("/")[0]:
            if folder.lower() in files:
                message = f"'{folder}' is both a file and a folder"
                faults.append(Diagnostic("unsafe-path", "error", message, path))
    if faults:
        raise InputError(*faults)


def output_path(folder: str | os.PathLike[str], path: str) -> str:
    """Where the file `path` goes in `folder`. Refuses what would land elsewhere."""
    check_portable(path)
    target = os.path.join(folder, *path.split("/"))
    if not is_inside(target, folder):
        raise _unsafe(path, "leads outside the output folder through a symbolic link", path)
    return target


def is_inside(path: str, folder: str | os.PathLike[str]) -> bool:
    """Whether `path` lies below `folder` once links are followed."""
    return os.path.realpath(path).startswith(os.path.join(os.path.realpath(folder), ""))


def case_clashes(paths: list[str]) -> list[Diagnostic]:
    """A warning for each path that repeats an earlier one but for letter case."""
    if len(set(map(str.lower, paths))) == len(paths):
        return []
    first: dict[str, str] = {}
    return [
        Diagnostic(
            "case-clash",
            "warning",
            f"differs from '{twin}' only in letter case, so the game sees just one of them",
            path,
            hint="Rename or remove one.",
        )
        for path in paths
        if (twin := first.setdefault(path.lower(), path)) != path
    ]


def _unsafe(name: str, reason: str, file: str) -> InputError:
    return InputError(Diagnostic("unsafe-path", "error", f"the name {excerpt(name)} {reason}", file))
