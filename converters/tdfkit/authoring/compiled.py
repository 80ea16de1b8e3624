"""A compiled project: the files that the game gets, and what is known of how they were made."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..storage.files import Document, Files, View
from ..storage.unreadable import Unreadable
from ..syntax.entries import Entry
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .project import Project
from .steps import Step


class CompiledDocument(NamedTuple):
    tree: Tree
    steps: Mapping[Entry, Step]  # for the entries that the tree's nodes were made from
    names: list[str]  # of the definitions in it, by which others can extend them
    warnings: list[Diagnostic]
    has_yaml_warnings: bool = False  # among the tree's diagnostics


class CompiledProject(View):
    """Each document is replaced by its text. Reading one that has errors raises them."""

    def __init__(
        self,
        project: Project,
        results: Mapping[str, CompiledDocument | Unreadable],
        templates: Mapping[str, Entry],
        errors: list[Diagnostic],
        *,
        patched: Iterable[str],
        is_past_limit: bool,
    ) -> None:
        providers = {path: each for path, each in project.providers.items() if path not in project.documents}
        self.steps: dict[object, Mapping[Entry, Step]] = {}  # by tree
        for path, result in results.items():
            if isinstance(result, Unreadable):
                providers[path] = (_Failed(result, project), path)
            else:
                providers[path] = (Document(path, result.tree.data, project.limits, result.tree), path)
                self.steps[result.tree] = result.steps
        order = sorted(sorted(providers), key=str.upper)
        super().__init__({path: providers[path] for path in order}, project.limits, like=project)
        self.project = project
        self.templates = templates  # by folded name
        self.errors = errors  # what stops a build; files are named as in `project.source`
        self.patched = frozenset(patched)  # the base's files that the mod ships, to carry its patches
        self.is_past_limit = is_past_limit

    read_many = Files.read_many  # each compiled document is a provider of its own, so batches gain nothing

    def prefetch(self, paths: Iterable[str]) -> None:
        super().prefetch(path for path in paths if self.providers[path][0] is self.project.source)


class _Failed(Files):
    """A document with errors, which has no text."""

    def __init__(self, unreadable: Unreadable, project: Project) -> None:
        super().__init__(project.limits)
        self._unreadable = unreadable

    def size(self, path: str) -> int:
        raise InputError(*self._unreadable.faults)

    def chunks(self, path: str) -> Iterator[bytes]:
        raise InputError(*self._unreadable.faults)

    def unreadable(self, path: str) -> Unreadable:
        return self._unreadable
