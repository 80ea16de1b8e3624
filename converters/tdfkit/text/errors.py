"""The exceptions that the library raises on purpose."""

from .diagnostics import Diagnostic


class TdfkitError(Exception):
    """Carries one diagnostic or more."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InputError(TdfkitError, ValueError):
    """The content is at fault: exit status 1, HTTP 422."""


class LimitError(InputError):
    """The content is past a stated limit of size: exit status 1, HTTP 413."""


class UsageError(TdfkitError, ValueError):
    """The operation could not run as asked: exit status 2; HTTP 400, or 422 for the wrong kind of upload."""
