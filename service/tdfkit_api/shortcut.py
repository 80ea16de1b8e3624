"""Takes the usual request straight to its endpoint.

Flask's contexts and routing cost about as much as converting a unit, and an operation needs neither.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .dispatch import Dispatcher
from .endpoints import ENDPOINTS
from .observer import ROUTE
from .responses import to_wsgi

_BY_PATH = {endpoint.path: endpoint for endpoint in ENDPOINTS}


class Shortcut:
    """WSGI middleware. A request from a browser goes on to Flask, which knows about CORS."""

    def __init__(self, app: WSGIApplication, dispatcher: Dispatcher) -> None:
        self._app = app
        self._dispatcher = dispatcher

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path not in _BY_PATH or environ["REQUEST_METHOD"] != "POST" or "HTTP_ORIGIN" in environ:
            return self._app(environ, start_response)
        environ[ROUTE] = path
        status, headers, body = to_wsgi(self._dispatcher.answer(_BY_PATH[path], environ), environ)
        start_response(status, headers)
        return body
