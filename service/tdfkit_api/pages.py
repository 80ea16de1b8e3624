"""The web page and the interactive docs. Both load only what this service serves."""

import mimetypes
import secrets
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, send_from_directory

from .openapi.examples import SAMPLES
from .replies import BINARY

_HERE = Path(__file__).parent
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src {styles}; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PAGE_POLICY = _POLICY.format(styles="'self'")
_DOCS_POLICY = _POLICY.format(styles="'self' 'unsafe-inline'")  # Swagger UI styles its elements in place

mimetypes.add_type(
    "text/javascript", ".js"
)  # the Windows registry may say otherwise, and browsers then refuse it

pages = Blueprint("pages", __name__)


@pages.get("/")
def page() -> Response:
    """CodeMirror writes a style element, which the policy lets in by a nonce."""
    nonce = secrets.token_urlsafe()
    text = (_HERE / "static/index.html").read_text("utf-8").replace("{nonce}", nonce)
    policy = _POLICY.format(styles=f"'self' 'nonce-{nonce}'")
    return Response(text, headers={"Content-Security-Policy": policy, "Cache-Control": "no-cache"})


@pages.get("/static/<path:name>")
def static(name: str) -> Response:
    """What the page loads."""
    return _send(_HERE / "static", name, _PAGE_POLICY)


@pages.get("/docs", strict_slashes=False)
@pages.get("/docs/start.js", defaults={"name": "start.js"})
def docs(name: str = "index.html") -> Response:
    """Swagger UI's own page would need an inline script, and would ask a public validator about the spec."""
    return _send(_HERE / "swagger", name, _DOCS_POLICY)


@pages.get("/docs/samples/<name>")
def sample(name: str) -> Response:
    """What /docs sends for an upload that was left empty."""
    return Response(SAMPLES.get(name) or abort(404), content_type=BINARY)


@pages.get("/docs/<name>")
def swagger_ui(name: str) -> Response:
    """Swagger UI's bundle."""
    return _send(Path(str(files("flask_swagger_ui"))) / "dist", name, _DOCS_POLICY)


def _send(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    return response
