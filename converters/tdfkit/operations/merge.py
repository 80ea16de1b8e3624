"""Merge two versions of a file or a mod that come from one base."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple, Unpack

from ..compare.merging.by_line import MARKER_SIZE
from ..compare.merging.documents import MergedFile, merge_file
from ..compare.merging.files import Outcome, merge_files
from ..mods.config import Config, find_config
from ..mods.detection import Detected, decide, marked_document, marked_mod
from ..mods.layouts import LAYOUTS
from ..mods.roots import find_roots
from ..mods.sources import OpenedSource, open_source
from ..mods.surroundings import Surroundings, look_around
from ..output.archives import check_output_name, names_game_archive
from ..output.mirroring import write_mod
from ..output.records import CachedRecord
from ..output.rule import Permit
from ..output.writing import Written, chunks_of, write_file
from ..storage.files import Files, View
from ..storage.git import Repository
from ..storage.limits import Budget, Limits
from ..storage.names import DOCUMENT_FORMS, file_name, is_inside, split_document_name
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .opening import ReadOptions

__all__ = ["MergeResult", "data_patterns", "merge", "merge_for_git"]

Source = str | os.PathLike[str] | Upload


class MergeResult(NamedTuple):
    changes: dict[str, bytes | None]  # what turns ours into the merge, by path; None removes a file
    conflicts: list[Diagnostic]  # in a text file, each lies between git's usual markers
    document: bytes | None  # the merged file, if three files were given
    written: Written | None

    def to_dict(self) -> dict[str, Any]:
        return {"changed": sorted(self.changes), "conflicts": [found.to_dict() for found in self.conflicts]}


def merge(
    ancestor: Source,
    ours: Source,
    theirs: Source,
    output: str | os.PathLike[str] | None = None,
    *,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> MergeResult:
    """Merge three files, or three mods, as they are written. `output` is a file, or a folder or an archive.

    It is written even if there are conflicts. Of the options, `dialect`, `encoding`, `limits` and `repository` apply.
    """
    with _opened((ancestor, ours, theirs), options) as opened:
        if len({source.lone for source in opened}) > 1:
            raise UsageError(
                Diagnostic("bad-option", "error", "give three files or three mods, not some of each")
            )
        output = None if output is None else os.fspath(output)
        inputs = [source.label for source in opened]
        inputs += [source.files.on_disk(path) or "" for source in opened for path in source.files.paths]
        record = CachedRecord(output, *(source.file or source.location for source in opened))
        permit = Permit(inputs, record.digests, force)
        if not opened[0].lone:
            return _merge_mods(opened, output, permit, record, options)
        names = [source.name for source in (opened[1], opened[2], opened[0])] + [file_name(output or "")]
        versions = [source.files.read(source.files.paths[0]) for source in opened]
        merged = _merge_lone(versions, names, output or names[0], opened[1].around, options, MARKER_SIZE)
        written = None if output is None else write_file(output, merged.data, permit)
        if written:
            record.save({path: [digest] for path, digest in written.digests.items()})
        changes: dict[str, bytes | None] = {names[0]: merged.data} if merged.data != versions[1] else {}
        return MergeResult(changes, merged.conflicts, merged.data, written)


def merge_for_git(base: bytes, ours: bytes, theirs: bytes, path: str, marker_size: int) -> MergedFile:
    """One file of the working tree, whose folders tell its dialect."""
    around = look_around(os.path.abspath(path))
    return _merge_lone([base, ours, theirs], [file_name(path)], path, around, {}, marker_size, True)


def data_patterns(forms: tuple[str, ...]) -> list[str]:
    """git's attribute patterns for data files and these forms of them. They heed case, so each letter is in both."""
    names = {f"*{suffix}" for layout in LAYOUTS.values() for suffix in layout.data_suffixes}
    names |= {name for layout in LAYOUTS.values() for name in layout.data_names}
    names |= {name + suffix for name in names for suffix, form in DOCUMENT_FORMS.items() if form in forms}
    return ["".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in name) for name in sorted(names)]


@contextmanager
def _opened(sources: tuple[Source, ...], options: ReadOptions) -> Iterator[list[OpenedSource]]:
    limits = options.get("limits") or Limits()
    with ExitStack() as stack:
        repository = stack.enter_context(closing(Repository(options.get("repository"))))
        yield [stack.enter_context(open_source(source, Budget(limits), repository)) for source in sources]


def _merge_lone(
    versions: list[bytes],
    names: list[str],
    label: str,
    around: Surroundings,
    options: ReadOptions,
    marker_size: int,
    only_data: bool = False,
) -> MergedFile:
    """Merge tools give their copies names of their own, so any of the names may tell the format."""
    marks = (marked_document(name, data) for name in names for data in versions)
    marked = next(filter(None, marks), around.dialect)
    detected = decide(options.get("dialect"), options.get("encoding"), around.config, marked)
    forms = (_form_of(name, detected) for name in names)
    form = next(filter(None, forms), None if only_data else "text")
    base, ours, theirs = versions
    return merge_file(base, ours, theirs, label, form, detected.dialect, detected.encoding, marker_size)


def _form_of(path: str, detected: Detected) -> str | None:
    return split_document_name(path)[1] or ("text" if LAYOUTS[detected.dialect].is_data(path) else None)


def _merge_mods(
    opened: list[OpenedSource], output: str | None, permit: Permit, record: CachedRecord, options: ReadOptions
) -> MergeResult:
    roots = [find_roots(source.files.listing) for source in opened]
    versions: list[Files] = [source.files for source in opened]
    tops = [found.root or "" for found in roots]
    if len(set(tops)) > 1 and all(found.root is not None for found in roots):
        versions = list(map(_unwrapped, versions, tops))
        tops[1] = find_roots(versions[1].listing).root or ""
    ours = opened[1]
    config: Config = find_config(ours.files)
    marked = marked_mod(ours.files, roots[1]) or ours.around.marker_for(roots[1])
    detected = decide(
        options.get("dialect"), options.get("encoding"), config if config.file else ours.around.config, marked
    )

    def merge_one(base: bytes, mine: bytes, other: bytes, path: str) -> MergedFile:
        return merge_file(
            base, mine, other, path, _form_of(path, detected), detected.dialect, detected.encoding
        )

    outcomes = list(merge_files(versions[0], versions[1], versions[2], merge_one))
    written = None
    if output is not None:
        _check_output(output, opened)
        top = tops[1] if names_game_archive(output) else ""
        members = {
            each.path[len(top) :]: each.content
            for each in outcomes
            if each.content is not None and each.path.startswith(top)
        }
        written = write_mod(output, members, permit, hpi_version=ours.files.hpi_version or 1, record=record)
    changes = {each.path: _bytes_of(each) for each in outcomes if each.is_changed}
    return MergeResult(changes, [conflict for each in outcomes for conflict in each.conflicts], None, written)


def _unwrapped(files: Files, root: str) -> Files:
    """Without the folders that hold everything, which archives often name after their version."""
    while root and not all(path.startswith(root) for path in files.paths):
        root = root[: root.rfind("/", 0, -1) + 1]
    return View.of_folder(files, root)


def _check_output(output: str, opened: list[OpenedSource]) -> None:
    check_output_name(output)
    for folder in filter(None, (source.location for source in opened)):
        if is_inside(output, folder) or os.path.realpath(output) == os.path.realpath(folder):
            message = "the output is one of the three versions, or lies inside one"
            raise UsageError(
                Diagnostic("output-is-input", "error", message, output, hint="Name another output.")
            )


def _bytes_of(outcome: Outcome) -> bytes | None:
    return None if outcome.content is None else b"".join(chunks_of(outcome.content))
