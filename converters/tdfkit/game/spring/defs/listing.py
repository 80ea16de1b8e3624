"""The names of a game's files as the engine shows them to Lua: in lower case, with forward slashes."""

from bisect import bisect_left
from fnmatch import fnmatchcase

MODELS = "objects3d/"

_MOST_ALTERNATIVES = 64
_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def lower(text: str) -> str:
    """Lower only ASCII letters, as the engine does."""
    return text.lower() if text.isascii() else text.translate(_LOWER)


def normal(path: str) -> str:
    return lower(path).replace("\\", "/")


def folder_order(path: str) -> list[str]:
    """Sorts as definitions are read: a folder's files, then each folder within it."""
    return [part + "/" for part in path.split("/")[:-1]]


class Listing:
    """Answers questions about names, and remembers them, since the answers are inputs of a load."""

    def __init__(self, paths: list[str], has_all_models: bool) -> None:
        """`paths` are normal and sorted."""
        self.paths = paths
        self.probed: set[str] = set()
        self.listed: set[str] = set()
        self._latest: list[str] = []
        self._known = set(paths)
        self.has_all_models = has_all_models

    def holds(self, path: str) -> bool:
        path = normal(path)
        self.probed.add(path)
        return path in self._known

    def exists(self, path: str) -> bool:
        """As `holds`, but any model may exist if they are not all at hand."""
        return self.holds(path) or (not self.has_all_models and normal(path).startswith(MODELS))

    def files(self, folder: str, pattern: str = "*", recursive: bool = False) -> list[str]:
        prefix, names = self._names(folder)
        self._latest = _matching(prefix, [name for name in names if recursive or "/" not in name], pattern)
        return self._latest

    def folders(self, folder: str, pattern: str = "*", recursive: bool = False) -> list[str]:
        prefix, names = self._names(folder)
        found = set()
        for parent in {name.rpartition("/")[0] for name in names} - {""}:
            parts = parent.split("/")
            found |= {"/".join(parts[: n + 1]) + "/" for n in range(len(parts) if recursive else 1)}
        return _matching(prefix, sorted(found), pattern)

    def walk(self, folder: str, pattern: str = "*") -> list[str]:
        found = self.files(folder, pattern, recursive=True)
        return sorted(found, key=folder_order)

    def batch_with(self, path: str) -> list[str]:
        """Whoever reads one file of a listing reads them all, and a git revision is quick only in batches."""
        listed = [normal(name) for name in self._latest if name[-4:] == path[-4:]]
        return listed if path in listed else [path]

    def _names(self, folder: str) -> tuple[str, list[str]]:
        prefix = folder if folder[-1:] in ("", "/", "\\") else folder + "/"
        start = normal(prefix)
        self.listed.add(start)
        return prefix, [path[len(start) :] for path in self._under(start)]

    def _under(self, start: str) -> list[str]:
        return self.paths[bisect_left(self.paths, start) : bisect_left(self.paths, start + "\U0010ffff")]


def _matching(prefix: str, names: list[str], pattern: str) -> list[str]:
    globs = _alternatives(normal(pattern or "*").replace("[", "[[]"))
    return [prefix + name for name in names if any(fnmatchcase(name, glob) for glob in globs)]


def _alternatives(pattern: str) -> list[str]:
    """Expand `*.{lua,tdf}`."""
    head, closed, tail = pattern.partition("}")
    before, opened, choices = head.rpartition("{")
    if not (opened and closed):
        return [pattern]
    globs: list[str] = []
    for choice in choices.split(","):
        if len(globs) < _MOST_ALTERNATIVES:
            globs += _alternatives(before + choice + tail)
    return globs
