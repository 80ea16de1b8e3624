"""What an interface needs to show results and progress on a terminal."""

from ..reports.terminal import format_diagnostic, paint, safe
from ..text.progress import reporting_progress, track

__all__ = ["format_diagnostic", "paint", "reporting_progress", "safe", "track"]
