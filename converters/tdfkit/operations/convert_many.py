"""Convert every data file of a folder, a git revision or an archive."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple, TypedDict, Unpack

from ..checks.severity import is_never_opened
from ..formats.documents import TEXT_FORMATS, check_format
from ..mods.assembly import assemble
from ..mods.config import find_config
from ..mods.detection import Detected
from ..mods.layouts import is_data_name
from ..mods.mod import Mod
from ..mods.sources import open_source
from ..output.records import relative_key
from ..output.rule import digest
from ..storage.limits import Budget, Limits
from ..storage.names import check_portable, split_document_name
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from ..text.progress import track
from .convert import Conversion, convert_document, converted_name

__all__ = ["Batch", "ConvertOptions", "ConvertedFile", "convert_many"]


class ConvertedFile(NamedTuple):
    path: str  # where it belongs in the output
    document: bytes | None  # None when it was refused
    diagnostics: list[Diagnostic]


class ConvertOptions(TypedDict, total=False):
    """As the options of `convert`."""

    dialect: str | None
    encoding: str | None
    plain: bool
    lenient: bool
    limits: Limits | None


class Batch:
    """Converts each data file as it is iterated over, and goes on past a bad one."""

    def __init__(self, mod: Mod, paths: list[str], to: str, options: ConvertOptions) -> None:
        self.dialect = mod.dialect
        # About the source as a whole. An archive that cannot be opened comes as a refused file instead.
        self.diagnostics = [d for d in mod.diagnostics if d.severity != "error" and d.code != "several-mods"]
        self.source_digests: dict[str, str] = {}  # of the files converted so far with nothing left out
        self._mod, self._paths, self._to = mod, paths, to
        self._plain, self._lenient = options.get("plain", False), options.get("lenient", False)
        self._choices = (options.get("dialect"), options.get("encoding"), self._plain, self._lenient)
        self._sources = _choose_sources(mod, paths, to)

    def __len__(self) -> int:
        return len(self._sources) + len(self._mod.unopened)

    def __iter__(self) -> Iterator[ConvertedFile]:
        mod = self._mod
        surroundings = Detected(mod.dialect, mod.dialect_assumed, mod.encoding)
        yield from (ConvertedFile(path, None, archive.faults) for path, archive in mod.unopened.items())
        self._prefetch([paths[0] for paths in self._sources.values()])
        for target, (path, *rivals) in self._sources.items():
            try:
                if rivals:
                    message = f"both this file and {rivals[0]} would become {target}"
                    raise InputError(Diagnostic("same-output", "error", message, path, hint="Remove one."))
                check_portable(target)
                data = mod.container.read(path)
                conversion = self._convert(path, data, surroundings)
            except (InputError, UsageError) as error:
                yield ConvertedFile(target, None, error.diagnostics)
            else:
                if not self._plain:
                    self.source_digests[path] = digest(data)
                yield ConvertedFile(target, conversion.document, conversion.diagnostics)

    def _convert(self, path: str, data: bytes, surroundings: Detected) -> Conversion:
        """A broken file that the game never opens is converted as it is: the mod is sound, and needs it back."""
        dialect, encoding, plain, lenient = self._choices
        mod, within = self._mod, path.removeprefix(self._mod.root)
        convert = partial(convert_document, data, self._to, None, dialect, encoding, plain)
        try:
            return convert(lenient, path, surroundings, mod.container.limits)
        except InputError:
            if plain or not (
                mod.find(within) and mod.is_data(within) and is_never_opened(mod, within, mod.tree(within))
            ):
                raise
        conversion = convert(True, path, surroundings, mod.container.limits)
        return conversion._replace(
            diagnostics=[found._replace(severity="warning") for found in conversion.diagnostics]
        )

    def copies(self) -> Iterator[ConvertedFile]:
        """The other files as they are, so that converting back gives the whole mod.

        None for the plain form, which has no way back, or for a project, whose files only a build can sort.
        """
        if self._plain or self._mod.config.project:
            return
        converted = {paths[0] for paths in self._sources.values()}
        others = (path for path in self._paths if path not in converted)
        paths = [path for path in others if converted_name(path, self._to) not in self._sources]
        self._prefetch(paths)
        for path in track(paths, "Copying"):
            try:
                check_portable(path)
                yield ConvertedFile(path, b"".join(self._mod.container.chunks(path)), [])
            except InputError as error:
                yield ConvertedFile(path, None, error.diagnostics)

    @property
    def inputs(self) -> Iterator[object]:
        """The files on disk that are converted."""
        yield self._mod.label
        yield from (self._mod.container.on_disk(paths[0]) for paths in self._sources.values())

    def _prefetch(self, paths: list[str]) -> None:
        with suppress(InputError):  # a damaged member raises again when it is read
            self._mod.container.prefetch(paths)


@contextmanager
def convert_many(
    source: str | os.PathLike[str] | Upload,
    *,
    to: str,
    output: str | None = None,
    **options: Unpack[ConvertOptions],
) -> Iterator[Batch]:
    """`units/A.FBI` becomes `units/A.FBI.yaml`, and the other way round. A folder `output` within is left out."""
    check_format(to)
    budget = Budget(options.get("limits") or Limits())
    with open_source(source, budget) as opened:
        dialect, encoding = options.get("dialect"), options.get("encoding")
        mod = assemble(opened, find_config(opened.files), dialect, encoding, budget, partial=True)
        paths = mod.container.paths
        if output and opened.location:
            inside = f"{relative_key(output, opened.location)}/"
            paths = [path for path in paths if not path.startswith(inside)]
        batch = Batch(mod, paths, to, options)
        if not batch:
            wanted = "named like A.FBI.yaml or A.FBI.json" if to in TEXT_FORMATS else "of TDF or ACS text"
            raise InputError(Diagnostic("no-files", "error", f"it holds no files {wanted}", mod.label))
        yield batch


def _choose_sources(mod: Mod, paths: list[str], to: str) -> dict[str, list[str]]:
    """The files that become each output. The game's own text comes before a document made from it."""
    texts: dict[str, list[str]] = {}
    documents: dict[str, list[str]] = {}
    for path in paths:
        data_name, form = split_document_name(path)
        if form and is_data_name(data_name):  # in any dialect, since a document records its own
            documents.setdefault(converted_name(path, to), []).append(path)
        elif not form and to not in TEXT_FORMATS and mod.is_data(path.removeprefix(mod.root)):
            texts[f"{path}.{to}"] = [path]
    # A document that is its own output would be overwritten by a run in place, so it is not converted.
    return {target: paths for target, paths in documents.items() if target not in paths} | texts
