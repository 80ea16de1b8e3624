"""What a forge needs of a diff besides its Markdown."""

from typing import Unpack

from ..checks.severity import FAIL_LEVELS
from ..reports.lint_formats import render_annotations
from ..reports.markdown import code
from .diff import Report
from .lint import rebased
from .opening import ReadOptions

__all__ = ["FAIL_LEVELS", "annotations", "code"]


def annotations(report: Report, new: str, **options: Unpack[ReadOptions]) -> str:
    """The findings that a change introduces, as workflow commands that name files from the repository's top."""
    return render_annotations(rebased(report.introduced, new, options.get("dialect")))
