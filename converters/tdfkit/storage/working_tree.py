"""A folder of a git working tree, as git would commit it."""

import os
from collections.abc import Hashable

from ..text.errors import UsageError
from .files import Document, Files, View
from .git import LINK_MODE, SUBMODULE_MODE, Repository
from .names import folder_of, is_text


def as_git_sees(folder: Files, location: str) -> Files:
    """The folder at `location`, for comparing with a revision. It is left as it is if git tracks none of it."""
    repository = Repository(location)
    try:
        index = repository.run("ls-files", "-z", "--stage", "-v").split("\0")[:-1]
    except UsageError:
        return folder
    return _WorkingTree(folder, location, repository, index) if index else folder


def with_git_line_ends(document: Files, location: str) -> Files:
    """One file of the folder at `location`, with the line ends that git stores if it is unmodified."""
    (name,) = document.paths
    if blob := as_git_sees(document, location).blob_id(name):
        stored = Repository(location).run("cat-file", "blob", blob).encode(errors="surrogateescape")
        if stored == document.read(name).replace(b"\r\n", b"\n"):
            return Document(name, stored, document.limits)
    return document


class _WorkingTree(View):
    """An unmodified file has its blob's id, whatever line ends or filters a checkout gave it.

    Submodules' files and ignored files are left out, but for data beside tracked files: the game loads that.
    """

    def __init__(self, folder: Files, location: str, repository: Repository, index: list[str]) -> None:
        changes = ("--no-optional-locks", "diff", "-z", "--name-only", "--no-renames", "--relative")
        modified = set(repository.run(*changes).split("\0"))
        self._blobs: dict[str, str] = {}
        tracked, links, submodules = set(), [], {}
        for entry in index:
            details, _, path = entry.partition("\t")
            tag, mode, blob, _ = details.split(" ")
            tracked.add(path)
            if mode == SUBMODULE_MODE:
                submodules[path] = (
                    _checked_out(os.path.join(location, path), blob) if path in modified else blob
                )
            elif mode == LINK_MODE:
                links.append(path)
            elif tag == "H" and path not in modified:  # other tags mark files that git does not look at
                self._blobs[path] = blob
        for path in links:
            target = os.path.relpath(
                os.path.realpath(os.path.join(location, path)), os.path.realpath(location)
            )
            if known := self._blobs.get(target.replace(os.sep, "/")):
                self._blobs[path] = known
        others = repository.run("ls-files", "-z", "--others", "--exclude-standard").split("\0")
        seen, used_folders = tracked.union(others), set(map(folder_of, tracked))
        nested = tuple(path for path in others if path.endswith("/"))  # repositories not yet added
        kept = (
            path
            for path in folder.paths
            if path in seen or path.startswith(nested) or (is_text(path) and folder_of(path) in used_folders)
        )
        super().__init__({path: (folder, path) for path in kept}, folder.limits)
        self.diagnostics = [found for found in folder.diagnostics if found.file in seen]
        for path, commit in submodules.items():
            self.add_submodule(path, commit)

    def blob_id(self, path: str) -> str | None:
        return self._blobs.get(path)

    def identity(self, path: str) -> Hashable:
        return self._blobs.get(path) or super().identity(path)


def _checked_out(submodule: str, recorded: str) -> str:
    """The commit of a submodule that differs from the recorded one, as `git diff` spells it."""
    if not os.path.exists(os.path.join(submodule, ".git")):
        return "missing"
    commit = Repository(submodule).run("rev-parse", "HEAD").strip()
    return f"{commit}-dirty" if commit == recorded else commit
