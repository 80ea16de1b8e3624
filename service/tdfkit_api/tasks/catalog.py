"""Lists a mod's contents, and draws its maps."""

from tdfkit.operations.catalog import catalog as read_catalog
from tdfkit.text.diagnostics import Diagnostic, excerpt
from tdfkit.text.errors import InputError
from tdfkit.text.suggestions import did_you_mean

from ..replies import JSON, Reply, dump_json, summary_headers
from .order import Order

SVG = "image/svg+xml"


def catalog(order: Order) -> Reply:
    """The catalog as JSON."""
    result = read_catalog(order.files["file"], **order.reading())
    diagnostics = [Diagnostic(**found) for found in result["diagnostics"]]
    return Reply(dump_json(result), JSON, summary_headers(result["dialect"], diagnostics))


def map_picture(order: Order) -> Reply:
    """The start positions of the named map, or of the only one."""
    result = read_catalog(order.files["file"], **order.reading())
    diagnostics = [Diagnostic(**found) for found in result["diagnostics"]]
    names = [entry["id"] for entry in result["maps"]]
    wanted = order.options.get("map") or (names[0] if len(names) == 1 else "")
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
