"""Turns each YAML file of a project into the game's text."""

import copy
import posixpath
from collections.abc import Callable, MutableMapping

from ..mods.mod import Mod
from ..output.rule import digest
from ..storage.limits import past_limit
from ..storage.unreadable import Unreadable
from ..syntax.dialects import find_rules
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.printer import print_outline
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError
from ..text.progress import track
from .compiled import CompiledDocument, CompiledProject
from .documents import Documents
from .inheritance import Inheritance
from .parents import BaseGame, Parents
from .patches import Patches
from .places import StoredPlaces
from .project import Project, in_file_order


def compile_mod(draft: Mod, seen_from: str, open_base: Callable[[Mod], BaseGame]) -> Mod:
    """The mod that `draft`, whose container is a Project, builds. A document with errors is unreadable."""
    return _Compilation(draft, seen_from, open_base, draft.parses.compiled).run()


class _Compilation:
    """`cache` holds the documents whose text follows from their own bytes and the templates' alone."""

    def __init__(
        self,
        draft: Mod,
        seen_from: str,
        open_base: Callable[[Mod], BaseGame],
        cache: MutableMapping[str, CompiledDocument],
    ) -> None:
        assert isinstance(draft.container, Project)
        self._draft, self._project, self._cache = draft, draft.container, cache
        self._documents = Documents(self._project, draft, seen_from)
        self._settings = ascii((seen_from, self._documents.choices))
        self._keys = {target: self._key(path) for target, path in self._project.documents.items()}
        self._cached = {target: found for target, key in self._keys.items() if (found := cache.get(key))}
        names = {target: document.names for target, document in self._cached.items()}
        self._parents = Parents(draft, self._documents, names, open_base)
        self._inheritance = Inheritance(self._parents, find_rules(draft.dialect))
        self._patches = Patches(draft, self._inheritance.base_parents)
        for document in self._cached.values():
            if isinstance(document.tree.made_from, StoredPlaces):
                document.tree.made_from.origin_of = self._documents.origin

    def run(self) -> Mod:
        project, documents = self._project, self._documents
        template_faults = list(documents.template_faults)
        for template in documents.templates.values():
            template_faults += self._expand(template, is_template=True)[1]
        results = self._compile_all()
        failures = [
            fault for each in results.values() if isinstance(each, Unreadable) for fault in each.faults
        ]
        warnings = [
            w for each in results.values() if isinstance(each, CompiledDocument) for w in each.warnings
        ]
        for path in project.templates:
            if outline := documents.outline(path):
                warnings += [*outline.warnings, *documents.missing_dollars(path)]
        compiled = CompiledProject(
            project,
            results,
            documents.templates,
            in_file_order([*project.errors, *map(self._located, {*template_faults, *failures})]),
            patched=self._patches.files,
            is_past_limit=documents.is_past_limit,
        )
        own = [*project.errors, *map(self._located, dict.fromkeys([*template_faults, *warnings]))]
        return self._draft.replace(container=compiled, diagnostics=[*self._draft.diagnostics, *own])

    def _key(self, path: str) -> str:
        documents = self._documents
        templates = documents.templates_digest if path in documents.with_directives else ""
        role = self._draft.role(path.rpartition(".")[0].removeprefix(self._draft.root))
        return digest(f"{path!a} {role} {templates} {self._settings}\n".encode() + documents.data[path])

    def _compile_all(self) -> dict[str, CompiledDocument | Unreadable]:
        project, documents = self._project, self._documents
        results: dict[str, CompiledDocument | Unreadable] = {}
        size = 0
        for target, path in track(project.documents.items(), "Compiling"):
            if result := self._cached.get(target) or self._compile(target, path):
                results[target] = result
            size += len(result.tree.data) if isinstance(result, CompiledDocument) else 0
            if size > project.limits.data_bytes:
                excess = f"the project expands to more than {project.limits.data_bytes:,} bytes"
                raise past_limit("project-too-large", excess, documents.name_of(path))
        # A template that extends a definition makes every document depend on more than its key covers.
        dependent = self._parents.dependent_files
        if dependent.isdisjoint(map(documents.name_of, project.templates)):
            for target, path in project.documents.items():
                result = results.get(target)
                if isinstance(result, CompiledDocument) and documents.name_of(path) not in dependent:
                    self._cache[self._keys[target]] = result
        for target, outline, faults, patch in self._patches.finish():
            if not isinstance(results.get(target), Unreadable):
                results[target] = self._print(target, outline, faults, patch)
        for target, (rival, fault) in project.rivals.items():
            both = [project.source.read(path) for path in (project.providers[target][1], rival)]
            fault = fault._replace(file=documents.name_of(fault.file))
            results[target] = documents.unreadable(project.documents.get(target, rival), [fault], *both)
        return results

    def _compile(self, target: str, path: str) -> CompiledDocument | Unreadable | None:
        """None for a document that holds only patches, which go into the base's files."""
        documents = self._documents
        outline, body = documents.outline(path), documents.body(path)
        if outline is None or body is None:
            return documents.unreadable(path, documents.faults[path])
        faults: list[Diagnostic] = []
        if path in documents.with_directives:
            outline = copy.copy(outline)
            outline.entries, faults = self._expand(body, is_template=False)
            if not faults and self._patches.take_from(target, outline):
                return None
        return self._print(target, outline, faults)

    def _print(
        self, target: str, outline: Outline, faults: list[Diagnostic], patch: Entry | None = None
    ) -> CompiledDocument | Unreadable:
        """`patch` is given for a file of the base, whose own entries have no place in any YAML."""
        documents, path = self._documents, self._project.documents.get(target, "")
        try:
            tree = print_outline(outline, documents.name_of(target))
        except InputError as error:
            caught = documents.caught(error)
            faults = faults + [patch.error(f.code, f.message) if patch and not f.file else f for f in caught]
        if faults:
            return documents.unreadable(path, list(dict.fromkeys(faults)))
        if patch:  # the nodes of those entries report their place in the built text
            tree.made_from = [each if each and each.origin.name else None for each in tree.made_from or ()]
        names = self._parents.names_in(target) if path else []
        warnings = documents.missing_dollars(path) if path else []
        return CompiledDocument(tree, self._inheritance.steps, names, warnings, bool(outline.warnings))

    def _expand(self, body: Entry, is_template: bool) -> tuple[list[Entry], list[Diagnostic]]:
        try:
            return ([], self._inheritance.check(body)) if is_template else self._inheritance.expand(body)
        except LimitError as error:
            if self._inheritance.is_exhausted:
                raise
            return [], self._documents.caught(error)

    def _located(self, found: Diagnostic) -> Diagnostic:
        """The diagnostic with its file named as in the project's source."""
        file = found.file and posixpath.normpath(self._documents.seen_from + found.file)
        return found._replace(file=file)
