"""Lists the commits of a repository, with the files that each changed and the release that first held it."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..storage.git import Repository
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError

_FORMAT = "%x00%x00%H%n%P%n%aN%n%aI%n%D%n%s"
# These undo whatever a user's git configuration adds to the output.
_PLAIN = ("--no-show-signature", "--no-relative", "--no-renames", "--no-notes", "--root", "--encoding=UTF-8")
_TAG = re.compile(r"tag: (?:refs/tags/)?([^,\s]+)")
_VERSION = re.compile(r"VERSION\{([^}]+)\}")  # how Spring games mark a release, in a subject or a tag


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: str
    date: str
    """When it was written, in ISO 8601."""
    subject: str
    paths: tuple[str, ...]
    """Those in the mod's folder, from the top of the repository. For a merge, those that differ from every parent."""
    release: str = ""
    """The first release among the listed commits that holds it."""
    is_release: bool = False


def list_commits(repository: Repository, revisions: str, folder: str, most: int | None) -> list[Commit]:
    """The commits that `git log REVISIONS` gives, children before their parents."""
    names = revisions.split()
    if not names or any(name.startswith("-") for name in names) or not revisions.isprintable():
        message = f"{excerpt(revisions)} is not a revision or a range, such as main or v1..v2"
        raise UsageError(Diagnostic("bad-revision", "error", message))
    limit = () if most is None else (f"--max-count={most}",)
    shape = (f"--format={_FORMAT}", "--decorate=short", "--name-only", "-z", "-c", "--date-order")
    records = re.split(
        r"\0\0(?=[0-9a-f]{40,64}\n)", repository.run("log", *_PLAIN, *shape, *limit, *names, "--")
    )
    return _with_releases([_commit(record, folder) for record in records[1:]])


def releases_of(commits: list[Commit]) -> list[Commit]:
    """The releases and the newest commit, each with the release before it as its parent."""
    kept = [commit for at, commit in enumerate(commits) if commit.is_release or at == 0]
    earlier = [*((commit.id,) for commit in kept[1:]), commits[-1].parents[:1]] if commits else []
    return [commit._replace(parents=parents) for commit, parents in zip(kept, earlier, strict=True)]


def changed_blobs(repository: Repository, parent: str, commit: str) -> dict[str, tuple[str, str]]:
    """The old and the new blob of each file that differs; all zeros where there is none."""
    parts = repository.run("diff-tree", "-r", "-z", "--raw", "--no-renames", parent, commit).split("\0")
    ids = (details.split(" ") for details in parts[:-1:2])
    return {path: (old, new) for (_, _, old, new, _), path in zip(ids, parts[1::2], strict=True)}


def read_blobs(repository: Repository, blobs: list[str]) -> Iterator[bytes | None]:
    """None for what is no file."""
    output = repository.run("cat-file", "--batch=%(objectsize)", lines=blobs)
    stream = io.BytesIO(output.encode(errors="surrogateescape"))
    for _ in blobs:
        size = stream.readline().strip()
        yield stream.read(int(size) + 1)[:-1] if size.isdigit() else None


def is_under(path: str, folder: str) -> bool:
    return not folder or f"{path.lower()}/".startswith(f"{folder.lower()}/")


def _commit(record: str, folder: str) -> Commit:
    head, _, names = record.partition("\0")
    id_, parents, author, date, refs, subject = head.encode(errors="replace").decode().split("\n", 5)
    tag = _TAG.search(refs)
    version = _VERSION.match(tag[1] if tag else subject)
    release = version[1] if version else tag[1] if tag else ""
    paths = tuple(path for path in names.lstrip("\n").split("\0") if path and is_under(path, folder))
    return Commit(id_, tuple(parents.split()), author, date, subject, paths, release, bool(release))


def _with_releases(commits: list[Commit]) -> list[Commit]:
    """Each release, from the oldest, claims those of its ancestors that no other has."""
    by_id = {commit.id: commit for commit in commits}
    for release in (commit for commit in reversed(commits) if commit.is_release):
        pending = list(release.parents)
        while pending:
            commit = by_id.get(pending.pop())
            if commit and not commit.release:
                by_id[commit.id] = commit._replace(release=release.release)
                pending += commit.parents
    return list(by_id.values())
