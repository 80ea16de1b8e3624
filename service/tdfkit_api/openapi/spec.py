"""Puts the document together."""

import json
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from tdfkit import Diagnostic, __version__

from ..access import KEY_HEADER
from ..endpoints import ENDPOINTS, Endpoint
from ..json_schemas import SCHEMA_FILES, SCHEMA_TYPE
from ..monitoring import REQUEST_ID_HEADER
from ..problems import PROBLEM, problem
from ..replies import BINARY, DIALECT_HEADER, ERRORS_HEADER, JSON, WARNINGS_HEADER, XLSX, ZIP
from ..settings import Settings
from .bodies import MARSHMALLOW_SCHEMAS, Json, json_schemas, reference
from .examples import ARCHIVE, SAMPLES, sample_names, sample_result

_ABOUT = (
    "Converts, compares, checks and builds the data files of Total Annihilation, TA: Kingdoms, Spring and "
    "Trainz. Options go in the query string. One file is the raw body or the multipart part `file`. "
    "The service keeps nothing, opens no URL and reads no path that a request names."
)
_PARTS = {
    "file": "A document, or an HPI, zip, 7z or tar archive.",
    "old": "The earlier version: a document or an archive.",
    "new": "The later version.",
    "sheet": "A CSV or xlsx file.",
    "ours": "The version to merge into.",
    "theirs": "The version whose changes are brought in.",
    "base": "The game that the mod overlays; for a merge, the version that both come from.",
}
_HEADERS = {
    DIALECT_HEADER: ("The dialect that the files were read in.", "ta"),
    WARNINGS_HEADER: ("The code of each kind of warning, if there are any.", "bom, repeated-key"),
    ERRORS_HEADER: ("The code of each kind of error that did not stop the operation.", "unclosed-section"),
    REQUEST_ID_HEADER: (
        "Names the request in the log. One that the request carries is kept.",
        "5f0c1b7e9a3d2c48",
    ),
}
# Status: what it means, with the code and message of an example.
_PROBLEMS = {
    400: ("The request is wrongly made.", "bad-parameter", "the query parameter 'too' is not known"),
    401: ("API keys are in use, and the request has no valid one.", "unauthorized", "this service needs an API key"),
    404: ("There is no such thing.", "not-found", "nothing is served at this path"),
    408: ("The upload stalled.", "upload-stalled", "the rest of the body did not arrive in time"),
    413: ("Past a limit of size, time or memory.", "time-limit", "the job took more than 120 s, which is the limit"),
    414: ("The URL is too long.", "bad-request", "the URL is too long"),
    422: ("The content is at fault.", "bad-archive", "not an HPI, zip, 7z or tar archive"),
    429: ("Past the proxy's rate limit. See `Retry-After`.", "rate-limit", "too many requests; slow down"),
    500: ("The service failed.", "internal-error", "the job's process died"),
    503: ("The service is busy. See `Retry-After`.", "busy", "too many jobs are waiting; try again shortly"),
}  # fmt: skip
_ANYWHERE = (400, 414, 429, 500, 503)
_KEY_IF_SET: list[Json] = [{}, {"bearer": []}, {"apiKey": []}]
_BYTES = {"type": "string", "format": "binary"}
_NOT_TEXT = {
    ZIP: _BYTES,
    XLSX: _BYTES,
    BINARY: _BYTES,
    "application/yaml": {"description": "Lossless or plain YAML."},
}


def build_spec() -> Json:
    """OpenAPI 3.1."""
    spec = APISpec(
        "tdfkit",
        __version__,
        "3.1.0",
        [MarshmallowPlugin()],
        info={"description": _ABOUT},
        servers=[{"url": "/"}],
    )
    _add_components(spec)
    for endpoint in ENDPOINTS:
        spec.path(endpoint.path, operations={"post": _operation(endpoint)})
    for path, operation in _information().items():
        spec.path(path, operations={"get": operation})
    document: Json = json.loads(json.dumps(spec.to_dict()))  # no object twice, so no YAML alias
    return document


def spec_as_yaml() -> str:
    """The text of openapi/openapi.yaml."""
    notice = "# Written by `python -m tdfkit_api.openapi`. Do not edit.\n"
    return notice + yaml.dump(build_spec(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _add_components(spec: APISpec) -> None:
    components = spec.components
    for schema in MARSHMALLOW_SCHEMAS:
        components.schema(schema.__name__, schema=schema)
    for name, definition in json_schemas():
        components.schema(name, definition)
    for name, (description, example) in _HEADERS.items():
        components.header(
            name, {"description": description, "schema": {"type": "string"}, "example": example}
        )
    for status, (description, code, message) in _PROBLEMS.items():
        body = problem(status, Diagnostic(code, "error", message)).body
        assert isinstance(body, bytes)
        content = {PROBLEM: {"schema": reference("Problem"), "example": json.loads(body)}}
        components.response(f"Problem{status}", {"description": description, "content": content})
    components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    components.security_scheme("apiKey", {"type": "apiKey", "in": "header", "name": KEY_HEADER})


def _operation(endpoint: Endpoint) -> Json:
    content = {
        media_type: {
            "schema": reference(name) if name else _NOT_TEXT.get(media_type, {"type": "string"}),
            "example": sample_result(endpoint, media_type),
        }
        for media_type, name in endpoint.results.items()
    }
    success = {"description": "The result.", "headers": {name: name for name in _HEADERS}, "content": content}
    return {
        "operationId": endpoint.name,
        "tags": ["operations"],
        "summary": endpoint.summary,
        "description": endpoint.description,
        "security": _KEY_IF_SET,
        "parameters": [{"in": "query", "schema": endpoint.query}],
        **({"requestBody": _request_body(endpoint)} if endpoint.parts.required else {}),
        "responses": _responses(success, 401, 408, 413, 422),
    }


def _request_body(endpoint: Endpoint) -> Json:
    parts = endpoint.parts
    names = sample_names(endpoint)
    samples = {
        part: ARCHIVE if name.endswith(".zip") else SAMPLES[name].decode() for part, name in names.items()
    }
    form = {
        "type": "object",
        "required": list(parts.required),
        "additionalProperties": False,
        "properties": {
            part: {**_BYTES, "description": _PARTS[part]} for part in parts.required + parts.optional
        },
    }
    content: Json = {"multipart/form-data": {"schema": form, "example": samples, "x-samples": names}}
    if parts.required == ("file",):
        content[BINARY] = {"schema": _BYTES, "example": samples["file"]}
    return {"required": True, "content": content}


def _responses(success: Json, *statuses: int) -> Json:
    return {"200": success} | {str(status): f"Problem{status}" for status in sorted(_ANYWHERE + statuses)}


def _information() -> dict[str, Json]:
    def get(name: str, summary: str, media_type: str, schema: Json, example: Any, *statuses: int) -> Json:
        success = {
            "description": "The result.",
            "content": {media_type: {"schema": schema, "example": example}},
        }
        responses = _responses(success, *statuses)
        return {"operationId": name, "tags": ["service"], "summary": summary, "responses": responses}

    text, anything = {"type": "string"}, {"type": "object"}
    limits = Settings(max_jobs=4).published()  # the default depends on the machine
    bases = {"bases": [{"name": "ta", "dialect": "ta"}]}
    health = {"status": "ok", "version": __version__}
    counter = 'tdfkit_requests_total{route="/v1/convert",status="200"} 12.0\n'
    sketch = {"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object"}
    name = {
        "name": "name",
        "in": "path",
        "example": "lossless.json",
        "schema": {**text, "enum": list(SCHEMA_FILES)},
    }
    return {
        "/v1/limits": get("limits", "Read this service's limits", JSON, reference("Limits"), limits),
        "/v1/bases": get(
            "bases", "List the base games that this service holds", JSON, reference("Bases"), bases
        ),
        "/v1/schemas/{name}": get("schema", "Get a JSON Schema", SCHEMA_TYPE, anything, sketch, 404)
        | {"parameters": [name]},
        "/healthz": get("health", "Check that the service is up", JSON, reference("Health"), health),
        "/metrics": get("metrics", "Read the Prometheus metrics", "text/plain", text, counter, 401, 404)
        | {"security": _KEY_IF_SET},
        "/openapi.json": get("openapi", "Get this document", JSON, anything, {"openapi": "3.1.0"}),
    }
