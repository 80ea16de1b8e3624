"""Archives that can only be unpacked from the start: compressed tar and solid 7z."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import IO

from ..files import CHUNK_BYTES
from ..limits import Budget
from ..names import ARCHIVE_SUFFIXES, is_text, suffix_of
from ..streams import Spool
from .reader import Archive, Damage, Entry

_SELECTIVE_PASSES = 2


class SequentialArchive(Archive[Entry]):
    """Wanted members are copied to one nameless temporary file, in a bounded number of passes."""

    def __init__(self, stream: IO[bytes], name: str, budget: Budget) -> None:
        self._spool: Spool | None = None
        self.offsets: dict[str, int] = {}
        self._passes = 0
        super().__init__(stream, name, budget)

    @abstractmethod
    def unpack(self, paths: set[str]) -> None:
        """Call `keep` for each of these members, in one pass."""

    def is_likely_needed(self, path: str) -> bool:
        return is_text(path) or path.lower().endswith(ARCHIVE_SUFFIXES)

    def keep(self, path: str, chunks: Iterable[bytes]) -> None:
        if self._spool is None:
            self._spool = self.resources.enter_context(self.budget.spool)
        start, length = self._spool.append(chunks)
        if length != self.size(path):
            raise Damage("it ends too soon")
        self.offsets[path] = start

    def prefetch(self, paths: Iterable[str]) -> None:
        kinds = {suffix_of(path) for path in paths if path not in self.offsets}
        if not kinds:
            return
        # Whoever reads one model will read the others; a pass for each would be quadratic.
        self._passes += 1
        everything = self._passes > _SELECTIVE_PASSES
        missing = self.entries.keys() - self.offsets.keys()
        with self.reading():
            self.unpack(
                {p for p in missing if everything or suffix_of(p) in kinds or self.is_likely_needed(p)}
            )

    def chunks(self, path: str) -> Iterator[bytes]:
        self.prefetch([path])
        assert self._spool
        start = self.offsets[path]
        end = start + self.size(path)
        for position in range(start, end, CHUNK_BYTES):
            yield self._spool.read(position, min(CHUNK_BYTES, end - position))
