"""Starts, imports, builds and explains YAML projects."""

from tdfkit.operations.build import build as build_project
from tdfkit.operations.explain import explain as explain_unit
from tdfkit.operations.importing import import_mod
from tdfkit.operations.init import init as start_project
from tdfkit.reports.explain import as_text
from tdfkit.syntax.dialects import DEFAULT_DIALECT

from ..replies import JSON, TEXT, Reply, dump_json, summary_headers
from .order import Order
from .outputs import OUTPUT, archive_reply, zipped_output


def init(order: Order) -> Reply:
    """The starter project as a zip."""
    dialect = order.options.get("dialect", DEFAULT_DIALECT)
    done = start_project(OUTPUT, dialect=dialect)
    return archive_reply(order, zipped_output(order), "-project.zip", dialect, done.diagnostics)


def import_(order: Order) -> Reply:
    """The upload as a project in a zip."""
    output, choices = f"{OUTPUT}.zip", order.pick("tidy", "dialect", "encoding")
    done = import_mod(order.files["file"], output, **choices, limits=order.limits)
    return archive_reply(order, open(output, "rb"), "-project.zip", done.dialect, done.diagnostics)


def build(order: Order) -> Reply:
    """The archive that the uploaded project builds."""
    suffix = f".{order.options['format']}"
    done = build_project(order.files["file"], OUTPUT + suffix, **order.reading(), **order.pick("lenient"))
    return archive_reply(order, open(OUTPUT + suffix, "rb"), suffix, done.dialect, done.diagnostics)


def explain(order: Order) -> Reply:
    """One definition, with the origin of each value."""
    result = explain_unit(order.options["unit"], order.files["file"], **order.reading(), **order.pick("kind"))
    headers = summary_headers(None, result.diagnostics)
    if order.options["format"] == "text":
        return Reply(as_text(result).encode(errors="replace"), TEXT, headers)
    return Reply(dump_json(result.to_dict()), JSON, headers)
