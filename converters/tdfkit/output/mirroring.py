"""Makes a folder or an archive hold one mod, run after run: what an earlier run wrote is replaced or removed."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import IO

from ..storage.names import check_output_paths, output_path
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from ..text.progress import track
from .archives import names_archive, write_archive
from .records import Record
from .rule import Permit, digest_of_file, digest_of_stream, is_read_only
from .staging import recover
from .writing import Content, Written, chunks_of, digest_of, write_file, write_files

# Stands among a path's digests if the file was there already, with the right content: it is the user's own.
_FOUND = "found"


def write_mod(
    output: str,
    members: Mapping[str, Content],
    permit: Permit,
    *,
    hpi_version: int = 1,
    record: Record | None = None,
) -> Written:
    """Write to a folder, or to the archive that the name asks for. `record` keeps what was written.

    A stale file is one that an earlier run wrote, that is untouched since, and that is no longer a member.
    """
    earlier = record.digests if record else {}
    permit = permit._replace(known={**earlier, **permit.known})

    def promise(coming: Mapping[str, str]) -> None:
        """Own both the old and the new content, so that the next run can finish one that is killed now."""
        if record:
            record.save(earlier | {path: [new, *earlier.get(path, ())] for path, new in coming.items()})

    if names_archive(output):
        write = partial(_write_archive, output, members, hpi_version)
        result = write_file(output, write, permit, before_moving=promise)
    else:
        check_output_paths(list(members))
        recover(output)
        stale, kept = _stale_files(output, members, earlier)
        result = write_files(output, track(members.items(), "Writing"), permit, stale, before_moving=promise)
        result.diagnostics.extend(kept)
    if record:
        written = {"", *result.written}
        digests = {
            path: [new] if path in written or _was_written(earlier.get(path, []), new) else [new, _FOUND]
            for path, new in result.digests.items()
        }
        record.save(digests)
        result.diagnostics.extend(record.warnings)
    return result


def pending_changes(
    output: str, members: Mapping[str, Content], record: Record, hpi_version: int = 1
) -> Written:
    """What `write_mod` would write and remove. Nothing is changed."""
    if names_archive(output):
        import tempfile

        with tempfile.TemporaryFile() as scratch:
            _write_archive(output, members, hpi_version, scratch)
            is_current = digest_of_stream(scratch) == digest_of_file(output)
        return Written([] if is_current else [os.path.basename(output)], [], [], {})
    check_output_paths(list(members))
    differing = [
        path
        for path, content in members.items()
        if digest_of_file(os.path.join(output, path)) != digest_of(content)
    ]
    return Written(differing, *_stale_files(output, members, record.digests), {})


def _write_archive(name: str, members: Mapping[str, Content], hpi_version: int, stream: IO[bytes]) -> None:
    # A writer lists all members before it reads one, so progress is counted as each is read.
    steps = iter(track(range(len(members)), "Packing"))

    def counted(content: Content) -> Iterator[bytes]:
        next(steps)
        yield from chunks_of(content)

    write_archive(stream, name, [(path, counted(each)) for path, each in members.items()], hpi_version)


def _was_written(recorded: list[str], content: str) -> bool:
    return content in recorded and _FOUND not in recorded


def _stale_files(
    folder: str, members: Mapping[str, Content], earlier: Mapping[str, list[str]]
) -> tuple[list[str], list[Diagnostic]]:
    """The paths to remove, and a warning for each file that is no longer a member but has to stay."""
    stale, kept = [], []
    for path in sorted(earlier.keys() - members.keys()):
        with suppress(InputError):  # a record can come from anyone, and may name nothing outside
            target = output_path(folder, path)
            if (present := digest_of_file(target)) is None:
                continue
            if _FOUND in earlier[path]:
                reason = "tdfkit did not write it"
            elif present not in earlier[path]:
                reason = "it was edited after it was written"
            elif is_read_only(target):
                reason = "it is read-only"
            else:
                stale.append(path)
                continue
            message = f"no longer part of the mod, but kept, since {reason}"
            kept.append(Diagnostic("stale-output", "warning", message, target))
    return stale, kept
