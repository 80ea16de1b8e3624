"""Starts, imports, builds and explains YAML projects."""

from tdfkit.operations.build import build as build_project
from tdfkit.operations.explain import as_text
from tdfkit.operations.explain import explain as explain_unit
from tdfkit.operations.importing import import_mod
from tdfkit.operations.init import init as start_project

from ..replies import JSON, TEXT, Reply, dump_json, summary_headers
from .inputs import TaskInput
from .outputs import OUTPUT, archive_reply, zipped_output


def init(given: TaskInput) -> Reply:
    """The starter project as a zip."""
    dialect = given.options.get("dialect", "ta")
    done = start_project(OUTPUT, dialect=dialect)
    return archive_reply(given, zipped_output(), "-project.zip", dialect, done.diagnostics)


def import_(given: TaskInput) -> Reply:
    """The upload as a project in a zip."""
    output, choices = f"{OUTPUT}.zip", given.pick("tidy", "templates", "dialect", "encoding")
    done = import_mod(given.files["file"], output, **choices, limits=given.limits)
    return archive_reply(given, open(output, "rb"), "-project.zip", done.dialect, done.diagnostics)


def build(given: TaskInput) -> Reply:
    """The archive that the uploaded project builds."""
    suffix = f".{given.options['format']}"
    done = build_project(given.files["file"], OUTPUT + suffix, **given.reading(), **given.pick("lenient"))
    return archive_reply(given, open(OUTPUT + suffix, "rb"), suffix, done.dialect, done.diagnostics)


def explain(given: TaskInput) -> Reply:
    """One definition, with the origin of each value."""
    result = explain_unit(given.options["unit"], given.files["file"], **given.reading(), **given.pick("kind"))
    headers = summary_headers(None, result.diagnostics)
    if given.options["format"] == "text":
        return Reply(as_text(result).encode(errors="replace"), TEXT, headers)
    return Reply(dump_json(result.to_dict()), JSON, headers)
