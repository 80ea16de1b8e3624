"""The Flask application."""

import re
from collections.abc import Callable
from functools import cache, partial

from flask import Flask, Response, request
from flask_cors import CORS
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from tdfkit import Diagnostic, __version__
from tdfkit.operations.messages import did_you_mean

from .access import KEY_HEADER, check_key
from .bases import open_bases
from .dispatch import Dispatcher
from .endpoints import ENDPOINTS, Endpoint
from .jobs.execution import Jobs
from .json_schemas import SCHEMA_FILES, SCHEMA_TYPE
from .monitoring import METRICS_TYPE, REQUEST_ID, REQUEST_ID_HEADER, ROUTE, Metrics, Monitor
from .openapi.spec import build_spec
from .pages import pages
from .problems import problem, problem_for
from .queries import NoQuery, read_query
from .replies import DIALECT_HEADER, ERRORS_HEADER, JSON, WARNINGS_HEADER, Reply, dump_json
from .responses import respond
from .settings import Settings


def create_app(settings: Settings, make_jobs: Callable[[Settings], Jobs], metrics: Metrics) -> Flask:
    """Call this before forking the workers, so that they share its base games and its job runner."""
    open_bases(settings)  # one that cannot be read stops the start, before any process has been started
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.register_blueprint(pages)
    app.register_error_handler(Exception, partial(_answer_error, app))
    app.before_request(_note_route)
    _add_operations(app, Dispatcher(settings, make_jobs(settings)))
    _add_information(app, settings, metrics)
    if settings.cors_origins:
        _allow_origins(app, settings.cors_origins)
    app.wsgi_app = Monitor(app.wsgi_app, metrics)  # type: ignore[method-assign]
    return app


def _note_route() -> None:
    if request.url_rule:
        request.environ[ROUTE] = request.url_rule.rule


def _add_operations(app: Flask, dispatcher: Dispatcher) -> None:
    def operate(endpoint: Endpoint) -> Response:
        return respond(dispatcher.answer(endpoint, request.environ))

    for endpoint in ENDPOINTS:
        app.add_url_rule(endpoint.path, endpoint.name, partial(operate, endpoint), methods=["POST"])


def _add_information(app: Flask, settings: Settings, metrics: Metrics) -> None:
    spec = cache(lambda: dump_json(build_spec()))

    @app.get("/healthz")
    def health() -> Response:
        return respond(Reply(dump_json({"status": "ok", "version": __version__}), JSON))

    @app.get("/openapi.json")
    def openapi() -> Response:
        return respond(Reply(spec(), JSON))

    @app.get("/metrics")
    def prometheus() -> Response:
        check_key(request.environ, settings.api_keys)
        return respond(Reply(metrics.render(), METRICS_TYPE))

    @app.get("/v1/limits")
    def limits() -> Response:
        read_query(NoQuery, request.environ.get("QUERY_STRING", ""))
        return respond(Reply(dump_json(settings.published()), JSON))

    @app.get("/v1/bases")
    def bases() -> Response:
        read_query(NoQuery, request.environ.get("QUERY_STRING", ""))
        games = [{"name": name, "dialect": game.dialect} for name, game in open_bases(settings).items()]
        return respond(Reply(dump_json({"bases": games}), JSON))

    @app.get("/v1/schemas/<name>")
    def schema(name: str) -> Response:
        read_query(NoQuery, request.environ.get("QUERY_STRING", ""))
        if name not in SCHEMA_FILES:
            raise NotFound
        return respond(Reply(SCHEMA_FILES[name].read_bytes(), SCHEMA_TYPE))


def _allow_origins(app: Flask, origins: tuple[str, ...]) -> None:
    CORS(
        app,
        # Flask-Cors would guess whether a string is a pattern, and match only its start.
        origins="*" if "*" in origins else [re.compile(rf"{re.escape(origin)}\Z") for origin in origins],
        methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type", KEY_HEADER, REQUEST_ID_HEADER],
        expose_headers=[
            *(DIALECT_HEADER, WARNINGS_HEADER, ERRORS_HEADER),
            *(REQUEST_ID_HEADER, "Content-Disposition", "Retry-After"),
        ],
        always_send=False,
        max_age=3600,
    )


def _answer_error(app: Flask, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return respond(problem_for(error, request.environ[REQUEST_ID]))
    code, message, hint, headers = error.name.lower().replace(" ", "-"), error.name.lower(), "", {}
    if isinstance(error, NotFound):
        routes = (rule.rule for rule in app.url_map.iter_rules() if not rule.arguments)
        message, hint = "nothing is served at this path", did_you_mean(request.path, routes) or "see /docs"
    elif isinstance(error, MethodNotAllowed):
        headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
        message = f"this path takes only {headers['Allow']}"
    reply = problem(error.code or 500, Diagnostic(code, "error", message, hint=hint))
    return respond(reply._replace(headers=tuple(headers.items())))
