"""API keys."""

import hmac
from wsgiref.types import WSGIEnvironment

from .problems import HttpError

KEY_HEADER = "X-API-Key"


def check_key(environ: WSGIEnvironment, keys: tuple[str, ...]) -> None:
    """Refuse a request that has none of `keys`, if there are any."""
    if not keys:
        return
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    offered = (environ.get("HTTP_X_API_KEY", ""), token.strip() if scheme.lower() == "bearer" else "")
    if not any(hmac.compare_digest(text.encode("latin-1"), key.encode()) for key in keys for text in offered):
        message = "this API key is not valid" if any(offered) else "this service needs an API key"
        raise HttpError(
            401, "unauthorized", message, f"send 'Authorization: Bearer KEY' or '{KEY_HEADER}: KEY'"
        )
