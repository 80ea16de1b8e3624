"""JSON Schemas made from the field table, and the settings that give them to the YAML language server."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import orjson

from ..fields.table import Field, field_table
from ..mods.config import PROJECT_VERSION
from ..mods.layouts import LAYOUTS
from ..mods.mod import Mod
from ..storage.names import CONFIG_NAME, folder_of
from ..syntax.dialects import DIALECT_NAMES
from .contents import STATE_FOLDER

Schema = dict[str, Any]

SCHEMA_FOLDER = f"{STATE_FOLDER}/schemas"
VS_CODE_SETTINGS = ".vscode/settings.json"

_DRAFT = "http://json-schema.org/draft-07/schema#"  # the newest that every release of the server reads
_NAMES = {"type": ["string", "number", "array"], "items": {"type": ["string", "number"]}}
_DIRECTIVES = {
    "$extends": _NAMES | {"description": "Templates or definitions to inherit from. A later one wins."},
    "$remove": _NAMES | {"description": "Inherited keys or sections to drop."},
    "$scale": {"type": ["number", "string"], "description": "Multiplies every inherited number here."},
}
_VALUE = {
    "properties": {
        "$scale": {"type": ["number", "string"], "description": "Multiplies the inherited number."},
        "$add": _NAMES | {"description": "Words to add to the inherited list."},
        "$remove": _NAMES | {"description": "Words to drop from the inherited list."},
    },
    "additionalProperties": False,
}
_AS_VALUE = [{"$ref": "#/definitions/value"}]
# By role: the kind of its sections, and the sections that have a name and a kind of their own.
_SECTIONS: dict[str, tuple[list[str], dict[str, str]]] = {
    "units": (["weapon"], {"UNITINFO": "unit"}),
    "weapons": (["weapon"], {}),
    "features": (["feature"], {}),
    "download": (["menuentry"], {}),
    "canbuild": (["menuentry"], {}),
    "gamedata": (["moveclass", "side", "sound"], {}),
    "maps": (["map"], {}),
    "assets": ([], {}),
}


def editor_files(dialect: str, root: str = "", folders: Mapping[str, str] | None = None) -> dict[str, bytes]:
    """Each file by its path in the project. `folders` gives the mod's own spelling of each role's folder."""
    schemas = {"settings": _settings_schema(), "templates": templates_schema(dialect)}
    globs = {"settings": [CONFIG_NAME], "templates": ["templates/**/*.yaml"]}
    for place in LAYOUTS[dialect].data_folders:
        folder = (folders or {}).get(place.role, place.folder) if place.folder else ""
        names = place.names if not place.folder else (f"*{place.suffix}", f"*{place.suffix.upper()}")
        schemas[place.role] = file_schema(dialect, place.role)
        globs.setdefault(place.role, []).extend(
            f"{root}{folder and folder + '/'}**/{name}.yaml" for name in names
        )
    files = {f"{SCHEMA_FOLDER}/{name}.json": schema for name, schema in schemas.items()}
    files[VS_CODE_SETTINGS] = {
        "yaml.schemas": {f"./{SCHEMA_FOLDER}/{name}.json": globs[name] for name in schemas}
    }
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    return {path: orjson.dumps(content, option=options) for path, content in files.items()}


def file_schema(dialect: str, role: str) -> Schema:
    """Keys ignore case and patched engines add their own, so no key is forbidden."""
    kinds, named = _SECTIONS.get(role, ([], {}))
    sections = {name: _section(dialect, [kind]) for name, kind in named.items()}
    return _document(_DIRECTIVES | sections, _section(dialect, kinds))


def templates_schema(dialect: str) -> Schema:
    return _document({}, _section(dialect, ["feature", "weapon", "unit"]) | {"type": "object"})


def _document(named: Schema, other: Schema) -> Schema:
    layout = {"$layout": {"description": "How the built file is spaced. It never changes the meaning."}}
    return {
        "$schema": _DRAFT,
        "type": ["object", "null"],
        "properties": named | layout,
        "additionalProperties": other,
        "definitions": {"value": _VALUE},
    }


def _section(dialect: str, kinds: list[str]) -> Schema:
    properties: Schema = dict(_DIRECTIVES)
    for kind in kinds:
        properties |= _properties(dialect, kind)
    return {"properties": properties}


@cache
def _properties(dialect: str, kind: str) -> Schema:
    """The schema of each key and child section of one kind of definition."""
    own: Schema = {}
    for field in field_table(dialect).fields:
        if field.kind != kind or "*" in field.key:
            continue
        section, _, key = field.key.rpartition(".")
        properties = (
            own.setdefault(section, {"properties": dict(_DIRECTIVES)})["properties"] if section else own
        )
        for spelling in [key.replace("<n>", digit) for digit in "123"] if "<n>" in key else [key]:
            properties[spelling] = {"description": _describe(field, spelling), "allOf": _AS_VALUE}
            if field.type == "flag":
                properties[spelling]["examples"] = [1, 0]
    return own


def _describe(field: Field, key: str) -> str:
    label = field.label_for(key)
    kind = f"the name of a {field.target}" if field.target else field.type
    parts = [label[:1].upper() + label[1:] + (f" ({field.unit})" if field.unit else ""), f"Type: {kind}"]
    if field.default:
        parts.append(f"Default: {field.default.replace('=', 'as ')}")
    if field.has_no_effect:
        parts.append("It has no effect in the game")
    return ". ".join(parts) + "."


def _settings_schema() -> Schema:
    described = {
        "project": "The version of the project format.",
        "dialect": "The engine that reads the built files.",
        "encoding": "Of the built text.",
        "root": "The folder in which the mod begins.",
        "base": "The path of the game that the mod overlays.",
        "folders": "The folders of a patched engine, by role.",
        "lint": "The level of each lint rule: error, warning, note or off.",
        "hpi_version": "Of the archives that are built: 1 or 2.",
        "lua": "Whether a Spring game's Lua is run.",
        "mod_options": "What that Lua gets from Spring.GetModOptions().",
        "include": "Patterns of files to build although they would be left out.",
        "exclude": "Patterns of files to leave out of the mod.",
    }
    properties: Schema = {key: {"description": text} for key, text in described.items()}
    properties["project"]["const"] = PROJECT_VERSION
    properties["dialect"]["enum"] = DIALECT_NAMES
    return {"$schema": _DRAFT, "properties": properties}


def editor_files_for(mod: Mod) -> dict[str, bytes]:
    """As `editor_files`, with the folders spelt as the mod spells them."""
    folders = {
        role: paths[0][: len(folder)]
        for role in {place.role for place in mod.layout.data_folders}
        if (folder := mod.folder(role)) and (paths := mod.files(role)) and not mod.loose
    }
    return editor_files(
        mod.dialect, mod.root.removeprefix(folder_of(mod.config.file) if mod.config.project else ""), folders
    )
