"""What an interface needs to word diagnostics of its own as the library does."""

from ..text.diagnostics import Severity, excerpt
from ..text.suggestions import did_you_mean

__all__ = ["Severity", "did_you_mean", "excerpt"]
