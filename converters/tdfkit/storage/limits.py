"""How much a source may hold."""

from typing import NamedTuple

from ..syntax.codes import FORM_GROWTH
from ..text.diagnostics import Diagnostic
from ..text.errors import LimitError
from .names import is_text, split_document_name
from .streams import Spool

MIB = 1 << 20
DICTIONARY_BYTES = 256 * MIB  # of LZMA, which a decoder holds in memory; 7-Zip's highest level takes as much


class Limits(NamedTuple):
    """Bounds on one source, the archives within it included."""

    unpacked_bytes: int = 4096 * MIB  # all members of its archives together
    members: int = 200_000  # files and folders in its archives
    nesting: int = 3  # a .ufo in a zip is 2
    file_bytes: int = 64 * MIB  # one file read into memory; art is streamed instead
    data_bytes: int = 256 * MIB  # the TDF, ACS, JSON and YAML text in its archives

    def check_file(self, size: int, file: str) -> None:
        """Refuse a file that is too large to be read whole."""
        if size > self.file_bytes and size > (limit := self.bytes_for(file)):
            raise past_limit("file-too-large", f"the file is larger than {limit:,} bytes", file)

    def bytes_for(self, file: str) -> int:
        """The limit on a file of this name."""
        return self.file_bytes * _growth(file)

    def check_members(self, count: int, archive: str) -> None:
        """Refuse an archive of too many files and folders."""
        if count > self.members:
            raise past_limit("too-many-members", f"it has more than {self.members:,} members", archive)


class Budget:
    """What the archives of one source have used of its limits, and the file that they unpack to."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.spool = Spool()
        self._members = self._unpacked = self._data = 0

    def charge(self, archive: str, size: int = 0, *, member: str = "") -> None:
        """Count one member by its declared size, before any of it is unpacked."""
        limits = self.limits
        self._members += 1
        self._unpacked += size
        self._data += size // _growth(member) if is_text(member) else 0
        limits.check_members(self._members, archive)
        if self._unpacked > limits.unpacked_bytes:
            excess = f"it unpacks to more than {limits.unpacked_bytes:,} bytes"
            raise past_limit("archive-too-large", excess, archive)
        if self._data > limits.data_bytes:
            excess = f"its data files unpack to more than {limits.data_bytes:,} bytes"
            raise past_limit("archive-too-large", excess, archive)


def _growth(file: str) -> int:
    """JSON and YAML are longer than the text that they hold, and what is written must be readable again."""
    return FORM_GROWTH if split_document_name(file)[1] else 1


def dictionary_too_large(archive: str) -> LimitError:
    """The refusal of a 7z or xz archive that would take too much memory to unpack."""
    excess = f"its LZMA dictionary is larger than {DICTIONARY_BYTES:,} bytes"
    return past_limit("archive-too-large", excess, archive, "Pack it again with a smaller dictionary size.")


def past_limit(code: str, excess: str, file: str, hint: str = "") -> LimitError:
    """The refusal of something too large."""
    return LimitError(Diagnostic(code, "error", f"{excess}, which is the limit", file, hint=hint))
