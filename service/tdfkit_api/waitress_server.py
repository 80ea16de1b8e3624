"""The service under waitress, for one person's use on Windows, where gunicorn does not run."""

import sys

from waitress.server import create_server

from tdfkit import Diagnostic, UsageError

from .app import create_app
from .jobs.spawning import SpawningJobs
from .monitoring import Metrics
from .settings import Settings

_THREADS = 16  # a job holds its thread while it waits


def serve(host: str, port: int, settings: Settings) -> None:
    """Serve until Ctrl+C."""
    app = create_app(settings, SpawningJobs, Metrics())
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=_THREADS,
            channel_timeout=settings.max_idle_seconds,
            # waitress stores a body before the application sees it. Its own refusal is not a problem document.
            max_request_body_size=2 * settings.max_upload_bytes,
        )
    except (OSError, ValueError) as error:
        message = f"cannot listen on {host}, port {port}: {error}"
        raise UsageError(
            Diagnostic("cannot-listen", "error", message, hint="Choose another --port.")
        ) from None
    print(
        f"Serving on http://{host}:{getattr(server, 'effective_port', port)}. Ctrl+C stops it.",
        file=sys.stderr,
    )
    server.run()
