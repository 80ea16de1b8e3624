"""tdfkit serve"""

import os

import click


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@click.option(
    "--workers", type=click.IntRange(1), help="Processes that take requests. By default one a core, up to 4."
)
@click.option(
    "--base",
    "bases",
    metavar="NAME=MOD",
    multiple=True,
    help="A base game that requests can name. Repeatable.",
)
def command(host: str, port: int, workers: int | None, bases: tuple[str, ...]) -> None:
    """Run the REST API and its web page.

    The page is at /, and the API's documentation at /docs. Limits, API keys and CORS are set by TDFKIT_...
    environment variables. On Windows it runs one job at a time, for one person's use.
    """
    from tdfkit_api.settings import read_bases, read_settings

    if hasattr(os, "fork"):
        from tdfkit_api.gunicorn_server import serve
    else:
        from tdfkit_api.waitress_server import serve

    settings = read_settings()
    bases_given = read_bases("--base", bases)
    serve(
        host, port, settings._replace(workers=workers or settings.workers, bases=settings.bases + bases_given)
    )
