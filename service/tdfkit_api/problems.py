"""Every failure as RFC 9457 problem details."""

import errno
import traceback
from http import HTTPStatus

from tdfkit import Diagnostic, InputError, LimitError, TdfkitError

from .log import log_event
from .replies import Headers, Reply, as_objects, dump_json

PROBLEM = "application/problem+json"

# Python 3.13 renamed these, and output should not depend on the interpreter.
_TITLES = {413: "Content Too Large", 414: "URI Too Long", 422: "Unprocessable Content"}
_STATUS_HEADERS: dict[int, Headers] = {401: (("WWW-Authenticate", "Bearer"),), 503: (("Retry-After", "5"),)}
# On the command line these mean a wrong argument. Here the caller only passes on what a visitor uploaded.
_WRONG_UPLOAD = frozenset({"bad-archive", "mixed-dialects", "not-a-mod", "output-exists", "several-mods"})


class HttpError(TdfkitError):
    """A failure with an HTTP status of its own."""

    def __init__(self, status: int, code: str, message: str, hint: str = "") -> None:
        super().__init__(Diagnostic(code, "error", message, hint=hint))
        self.status = status


def problem(status: int, *diagnostics: Diagnostic) -> Reply:
    """The first error is the `detail`."""
    first = next((found for found in diagnostics if found.severity == "error"), diagnostics[0])
    body = {
        "type": "about:blank",
        "title": _TITLES.get(status) or HTTPStatus(status).phrase,
        "status": status,
        "detail": f"{first.place}: {first.message}" if first.file else first.message,
        "diagnostics": as_objects(diagnostics),
    }
    return Reply(dump_json(body), PROBLEM, _STATUS_HEADERS.get(status, ()), status)


def problem_for(error: BaseException, request_id: str = "") -> Reply:
    """An unforeseen error is logged by its type and place alone, since its message may quote an upload."""
    if isinstance(error, MemoryError):
        error = HttpError(413, "memory-limit", "the job needs more memory than the limit allows")
    elif isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EMFILE):
        log_event(id=request_id, error=errno.errorcode[error.errno])
        error = HttpError(503, "busy", "the service has no room for this request just now")
    elif isinstance(error, OSError) and error.errno == errno.ENAMETOOLONG:
        error = HttpError(422, "unsafe-path", "a member's name is too long for a file system")
    elif not isinstance(error, TdfkitError):
        frames = traceback.extract_tb(error.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        log_event(id=request_id, error=type(error).__name__, stack=stack)
        error = HttpError(
            500, "internal-error", "the service failed; its log has this request's X-Request-Id"
        )
    return problem(_status_of(error), *error.diagnostics)


def _status_of(error: TdfkitError) -> int:
    if isinstance(error, HttpError):
        return error.status
    if isinstance(error, LimitError):
        return 413
    return 422 if isinstance(error, InputError) or error.diagnostics[0].code in _WRONG_UPLOAD else 400
