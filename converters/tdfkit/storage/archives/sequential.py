"""Archives that can only be unpacked from the start: compressed tar and solid 7z."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import IO

from ...text.errors import InputError
from ..files import CHUNK_BYTES
from ..limits import Budget
from ..names import is_likely_read, suffix_of
from ..streams import Spool
from .reader import Archive, Damage, Entry

_SELECTIVE_PASSES = 2


class SequentialArchive(Archive[Entry]):
    """Wanted members are copied to one nameless temporary file, in a bounded number of passes."""

    def __init__(self, stream: IO[bytes], name: str, budget: Budget) -> None:
        self._spool: Spool | None = None
        self.offsets: dict[str, int] = {}
        self._passes = 0
        self._fault: InputError | None = None
        super().__init__(stream, name, budget)

    @abstractmethod
    def unpack(self, paths: set[str]) -> None:
        """Call `keep` for each of these members, in one pass."""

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
        if self._fault:  # fail at once, or each member beyond the damage would cost another pass
            raise type(self._fault)(*self._fault.diagnostics)
        # Whoever reads one model will read the others; a pass for each would be quadratic.
        self._passes += 1
        everything = self._passes > _SELECTIVE_PASSES
        missing = self.entries.keys() - self.offsets.keys()
        wanted = {p for p in missing if everything or suffix_of(p) in kinds or is_likely_read(p)}
        try:
            with self.reading():
                self.unpack(wanted)
        except InputError as error:
            self._fault = error
            raise

    def chunks(self, path: str) -> Iterator[bytes]:
        try:
            self.prefetch([path])
        except InputError:
            if path not in self.offsets:
                raise
        assert self._spool
        start = self.offsets[path]
        end = start + self.size(path)
        for position in range(start, end, CHUNK_BYTES):
            yield self._spool.read(position, min(CHUNK_BYTES, end - position))
