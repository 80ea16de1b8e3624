"""The JSON that the service itself defines, and the library's JSON Schemas as components."""

import json
from collections.abc import Iterator
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from tdfkit.operations.convert import FORMATS
from tdfkit.operations.messages import Severity

from ..json_schemas import SCHEMA_FILES
from ..queries import ARCHIVE_FORMATS
from ..settings import Settings

Json = dict[str, Any]


def _about(description: str, **options: Any) -> dict[str, Any]:
    return {"required": True, "metadata": {"description": description}, **options}


class Diagnostic(Schema):
    code = fields.String(**_about("Stable, so a program may act on it."))
    severity = fields.String(required=True, validate=validate.OneOf(get_args(Severity)))
    message = fields.String(required=True)
    file = fields.String(**_about("Within the upload; empty where there is none."))
    line = fields.Integer(**_about("From 1; 0 where there is none."))
    column = fields.Integer(**_about("From 1; 0 where there is none."))
    source_line = fields.String(**_about("The text of that line, or empty."))
    hint = fields.String(**_about("What to do, or empty."))


class Problem(Schema):
    type = fields.String(**_about("Always `about:blank`; the diagnostics' codes say more."))
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(**_about("The first error."))
    diagnostics = fields.List(fields.Nested(Diagnostic), required=True, validate=validate.Length(min=1))


class Envelope(Schema):
    format = fields.String(required=True, validate=validate.OneOf([*FORMATS, *ARCHIVE_FORMATS]))
    document = fields.String(**_about("The result as text; null for an archive.", allow_none=True))
    document_base64 = fields.String(**_about("The exact bytes of TDF, ACS or an archive.", allow_none=True))
    dialect = fields.String(
        **_about("That the files were read in; null where none was read.", allow_none=True)
    )
    encoding = fields.String(**_about("Of the TDF or ACS text; null for an archive.", allow_none=True))
    diagnostics = fields.List(fields.Nested(Diagnostic), required=True)


class ValueSource(Schema):
    value = fields.String(required=True)
    file = fields.String(required=True)
    line = fields.Integer(required=True)
    parent = fields.String(**_about("Such as `template tank`; empty for the definition itself."))
    operation = fields.String(**_about("Such as `$scale 1.5`; empty where the value is written out."))


class ExplainedValue(Schema):
    path = fields.List(fields.String(), required=True)
    value = fields.String(required=True)
    sources = fields.List(fields.Nested(ValueSource), **_about("The one that counts, then those before it."))


class Explanation(Schema):
    kind = fields.String(required=True)
    name = fields.String(required=True)
    file = fields.String(required=True)
    from_base = fields.Boolean(required=True)
    values = fields.List(fields.Nested(ExplainedValue), required=True)
    diagnostics = fields.List(fields.Nested(Diagnostic), required=True)


class Health(Schema):
    status = fields.String(required=True, validate=validate.OneOf(["ok"]))
    version = fields.String(required=True)


class Base(Schema):
    name = fields.String(**_about("What a request gives as `base`."))
    dialect = fields.String(required=True)


class Bases(Schema):
    bases = fields.List(fields.Nested(Base), required=True)


Limits = Schema.from_dict(
    {name: fields.Integer(required=True) for name in Settings().published()}, name="Limits"
)

MARSHMALLOW_SCHEMAS = (
    Diagnostic,
    Problem,
    Envelope,
    ValueSource,
    ExplainedValue,
    Explanation,
    Health,
    Base,
    Bases,
    Limits,
)


def reference(name: str) -> Json:
    """Points to a component."""
    return {"$ref": f"#/components/schemas/{name}"}


def json_schemas() -> Iterator[tuple[str, Json]]:
    """Each of the library's schemas, with its `$defs` as components of their own, and ours that join them."""
    for file, path in SCHEMA_FILES.items():
        name = file.removesuffix(".json").title()
        schema = _rebased(json.loads(path.read_bytes()), name)
        definitions = schema.pop("$defs", {})
        del schema["$schema"]
        if "diff" in schema.get("properties", {}):  # a file of its own cannot refer to the diff's
            schema["properties"]["diff"] = reference("Diff")
        yield name, schema
        yield from ((_component(name, key), value) for key, value in definitions.items())
    yield "Plain", {"type": "object", "description": "What the engine reads: nested objects of text."}
    yield "Converted", {"anyOf": [reference(name) for name in ("Lossless", "Envelope", "Plain")]}
    yield "Linted", {"anyOf": [reference("Lint"), reference("Changed")]}
    yield "Sarif", {"type": "object", "description": "A SARIF 2.1.0 log.", "required": ["version", "runs"]}


def _component(owner: str, key: str) -> str:
    return owner + key[0].upper() + key[1:]


def _rebased(value: Any, owner: str) -> Any:
    """Client generators stop at a repeated title, and write broken code for a constant that is not text."""
    if isinstance(value, list):
        return [_rebased(item, owner) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {
        key: _rebased(item, owner) for key, item in value.items() if key != "title" or isinstance(item, dict)
    }
    if isinstance(kept.get("const"), bool):
        kept |= {"type": "boolean", "not": {"const": not kept.pop("const")}}
    elif isinstance(kept.get("const"), int):
        kept |= {"type": "integer", "enum": [kept.pop("const")]}
    return kept | reference(_component(owner, kept["$ref"].rpartition("/")[2])) if "$ref" in kept else kept
