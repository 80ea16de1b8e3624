"""What an interface needs to save a result."""

from ..output.archives import WRITABLE_SUFFIXES, ZIP_SUFFIXES, write_archive, write_zip
from ..output.atomic import write_atomically
from ..output.reports import write_report, write_reports

__all__ = [
    "WRITABLE_SUFFIXES",
    "ZIP_SUFFIXES",
    "write_archive",
    "write_atomically",
    "write_report",
    "write_reports",
    "write_zip",
]
