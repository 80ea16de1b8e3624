"""The findings that a mod had when it was imported, which do not stop its builds."""

import re
import zlib
from collections.abc import Collection, Iterable, Mapping

from .. import __version__
from ..mods.mod import Mod
from ..output.records import Table, dump_table
from ..storage.names import folder_of, split_document_name
from ..syntax.messages import ASSUMED_DIALECT
from ..text.diagnostics import Diagnostic
from .records import IMPORTED, read_table


def checksum(data: bytes) -> str:
    """Of a text file, whatever git does to its line ends."""
    return format(zlib.crc32(data.replace(b"\r", b"")), "08x")


def import_record(
    checksums: Mapping[str, str], findings: Iterable[Diagnostic], keys: Iterable[str], mod: Mod
) -> bytes:
    """Each file's checksum, its findings by code, and the mod's `keys` that no field table knows."""
    record: Table = {"": {"context": [_context(mod)], "keys": sorted(keys)}}
    for path, value in checksums.items():
        record[path] = {"": [value]}
    for finding in findings:
        record.setdefault(finding.file, {}).setdefault(finding.code, []).append(_gist(finding))
    return dump_table(record)


def imported_keys(mod: Mod) -> Collection[str] | None:
    """The unknown keys, folded, that a project had when it was imported. None if that cannot be told."""
    record = _record_of(mod)
    return None if mod.lone else record.get("", {}).get("keys") if record else ()


def findings_at_import(findings: list[Diagnostic], mod: Mod) -> set[int]:
    """The positions of the findings that a project had when it was imported. Their files start at its top."""
    files, home, record = mod.source, folder_of(mod.config.file), _record_of(mod)
    if not record:
        return set()
    known: set[int] = set()
    everywhere = {
        _subjectless(gist) for codes in record.values() for gists in codes.values() for gist in gists
    }
    for index, finding in enumerate(findings):
        gists = record.get(split_document_name(finding.file)[0], {}).get(finding.code, [])
        if _gist(finding) in gists:
            gists.remove(_gist(finding))
            known.add(index)
        elif finding.file.lower().startswith("templates/") and _subjectless(_gist(finding)) in everywhere:
            known.add(index)
    if record.get("", {}).get("context") != [_context(mod)]:
        # A base or a newer lint finds more, and words it otherwise, in files that nobody has touched.
        named = {finding.file for finding in findings} & {path[len(home) :] for path in files.paths}
        untouched = {
            name
            for name in named
            if (sums := record.get(split_document_name(name)[0], {}).get(""))
            and sums == [checksum(files.read(home + name))]
        }
        known.update(index for index, finding in enumerate(findings) if finding.file in untouched)
    return known


def _record_of(mod: Mod) -> Table:
    return read_table(mod.source, folder_of(mod.config.file) + IMPORTED)


def _context(mod: Mod) -> str:
    """What findings depend on besides the mod's own files."""
    return f"tdfkit {__version__}, {mod.dialect}, {'with' if mod.base else 'no'} base"


def _gist(finding: Diagnostic) -> str:
    """The message without the places that it mentions, which move."""
    message = finding.message.partition(ASSUMED_DIALECT)[0]  # a project names its dialect
    return re.sub(r"[^\s']*/[^\s']*|(?<=line )\d+|\.ya?ml(:\d+)?", "", message)


def _subjectless(gist: str) -> str:
    """A finding in a template names whichever units inherit it."""
    return gist.partition(": ")[2] or gist
