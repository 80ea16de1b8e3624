"""Lists a mod's contents, and draws its maps."""

from tdfkit import Diagnostic, InputError
from tdfkit.operations.catalog import catalog as read_catalog
from tdfkit.operations.messages import did_you_mean, excerpt

from ..replies import JSON, Reply, as_objects, dump_json, summary_headers
from .inputs import TaskInput

SVG = "image/svg+xml"


def catalog(given: TaskInput) -> Reply:
    """The catalog as JSON."""
    result = read_catalog(given.files["file"], **given.reading(), **given.pick("kinds", "names", "pictures"))
    diagnostics = [Diagnostic(**found) for found in result["diagnostics"]]
    return Reply(
        dump_json({**result, "diagnostics": as_objects(diagnostics)}),
        JSON,
        summary_headers(result["dialect"], diagnostics),
    )


def map_picture(given: TaskInput) -> Reply:
    """The start positions of the named map, or of the only one."""
    result = read_catalog(given.files["file"], kinds=["map"], **given.reading())
    diagnostics = [Diagnostic(**found) for found in result["diagnostics"]]
    names = [entry["id"] for entry in result["maps"]]
    wanted = given.options.get("map") or (names[0] if len(names) == 1 else "")
    for entry in result["maps"]:
        if entry["id"].lower() == wanted.lower():
            return Reply(entry["svg"].encode(), SVG, summary_headers(result["dialect"], diagnostics))
    if not names:
        message, hint = "the upload holds no map", "a lone map needs a name that ends in .ota or .smd"
    elif wanted:
        message, hint = f"there is no map {excerpt(wanted)}", did_you_mean(wanted, names)
    else:
        message, hint = (
            f"the upload holds {len(names)} maps",
            f"choose one with map=, such as {excerpt(names[0])}",
        )
    raise InputError(Diagnostic("no-such-map", "error", message, hint=hint), *diagnostics)
