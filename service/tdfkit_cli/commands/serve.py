"""tdfkit serve"""

import os

import click

from tdfkit.text.diagnostics import Diagnostic
from tdfkit.text.errors import UsageError


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@click.option(
    "--workers", type=click.IntRange(1), help="Processes that take requests. By default one a core, up to 4."
)
def command(host: str, port: int, workers: int | None) -> None:
    """Run the REST API and its web page under gunicorn.

    The page is at /, and the API's documentation at /docs. Limits, API keys and CORS are set by TDFKIT_...
    environment variables.
    """
    if not hasattr(os, "fork"):
        message = "the service runs under gunicorn, which does not run on Windows"
        hint = "Use Docker ('docker compose up') or WSL. All other commands work here."
        raise UsageError(Diagnostic("unsupported-system", "error", message, hint=hint))
    from tdfkit_api.server import serve
    from tdfkit_api.settings import read_settings

    settings = read_settings()
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    serve(address, settings._replace(workers=workers or settings.workers))
