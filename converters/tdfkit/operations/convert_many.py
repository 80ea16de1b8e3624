"""Convert every data file of a folder, a git revision or an archive."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ..formats.documents import TEXT_FORMATS, check_format
from ..mods.assembly import assemble
from ..mods.config import find_config
from ..mods.detection import Detected
from ..mods.mod import Mod
from ..mods.origins import open_origin
from ..storage.limits import Budget, Limits
from ..storage.names import check_portable, split_document_name
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from .convert import convert_document, converted_name


class ConvertedFile(NamedTuple):
    path: str  # where it belongs in the output
    document: bytes | None  # None when it was refused
    diagnostics: list[Diagnostic]


class Batch:
    """Converts each file as it is iterated over, and goes on past a bad one."""

    def __init__(
        self, mod: Mod, to: str, dialect: str | None, encoding: str | None, plain: bool, lenient: bool
    ) -> None:
        self.dialect = mod.dialect
        # About the source as a whole. An archive that cannot be opened comes as a refused file instead.
        self.diagnostics = [found for found in mod.diagnostics if found.severity != "error"]
        self._mod = mod
        self._to = to
        self._options = (dialect, encoding, plain, lenient)
        self._sources = _choose_sources(mod, to)

    def __len__(self) -> int:
        return len(self._sources) + len(self._mod.container.unopened)

    def __iter__(self) -> Iterator[ConvertedFile]:
        mod = self._mod
        surroundings = Detected(mod.dialect, mod.dialect_assumed, mod.encoding)
        yield from (ConvertedFile(archive.path, None, archive.faults) for archive in mod.container.unopened)
        with suppress(InputError):  # each file that it cost says so when it is read
            mod.container.prefetch([paths[0] for paths in self._sources.values()])
        for target, (path, *rivals) in self._sources.items():
            try:
                if rivals:
                    message = f"both this file and {rivals[0]} would become {target}"
                    raise InputError(Diagnostic("same-output", "error", message, path, hint="Remove one."))
                check_portable(target)
                data = mod.container.read(path)
                conversion = convert_document(data, self._to, None, *self._options, path, surroundings)
            except (InputError, UsageError) as error:
                yield ConvertedFile(target, None, error.diagnostics)
            else:
                yield ConvertedFile(target, conversion.document, conversion.diagnostics)


@contextmanager
def convert_many(
    source: str | os.PathLike[str] | Upload,
    *,
    to: str,
    dialect: str | None = None,
    encoding: str | None = None,
    plain: bool = False,
    lenient: bool = False,
    limits: Limits | None = None,
) -> Iterator[Batch]:
    """`units/A.FBI` becomes `units/A.FBI.yaml`, and the other way round. Other files are left out."""
    check_format(to)
    budget = Budget(limits or Limits())
    with open_origin(source, budget) as origin:
        mod = assemble(origin, find_config(origin.files), dialect, encoding, budget, partial=True)
        batch = Batch(mod, to, dialect, encoding, plain, lenient)
        if not batch:
            wanted = "named like A.FBI.yaml or A.FBI.json" if to in TEXT_FORMATS else "of TDF or ACS text"
            raise InputError(Diagnostic("no-files", "error", f"it holds no files {wanted}", mod.label))
        yield batch


def _choose_sources(mod: Mod, to: str) -> dict[str, list[str]]:
    """The files that become each output. The game's own text comes before a document made from it."""
    texts: dict[str, list[str]] = {}
    documents: dict[str, list[str]] = {}
    for path in mod.container.paths:
        data_name, form = split_document_name(path)
        if not mod.is_data(data_name.removeprefix(mod.root)):
            continue
        if form is not None:
            documents.setdefault(converted_name(path, to), []).append(path)
        elif to not in TEXT_FORMATS:
            texts[converted_name(path, to)] = [path]
    # A document that is its own output would be overwritten by a run in place, so it is not converted.
    return {target: paths for target, paths in documents.items() if target not in paths} | texts
