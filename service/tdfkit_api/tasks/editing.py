"""Queries and changes a mod's definitions."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

import tdfkit
from tdfkit import Diagnostic, InputError, Upload
from tdfkit.operations.changing import Changed
from tdfkit.operations.opening import is_archive
from tdfkit.operations.table import render_table
from tdfkit.operations.uses import render_uses

from ..hints import reword_diff
from ..replies import JSON, MEDIA_TYPES, Reply, as_objects, attachment, dump_json, summary_headers
from .inputs import TaskInput
from .outputs import OUTPUT, archive_reply, stem


def table(given: TaskInput) -> Reply:
    """One row for each definition."""
    choices = given.pick("kind", "where", "columns", "sort", "limit", "with_base")
    result = tdfkit.table(given.files["file"], **given.reading(), **choices)
    form, headers = given.options["format"], summary_headers(None, result.diagnostics)
    if form == "json":
        return Reply(
            dump_json(result.to_dict() | {"diagnostics": as_objects(result.diagnostics)}), JSON, headers
        )
    if form != "text":
        headers += attachment(f"{stem(given)}-{result.kind}s.{form}")
    return Reply(render_table(result, form), MEDIA_TYPES[form], headers)


def uses(given: TaskInput) -> Reply:
    """Every place that defines or names something."""
    result = tdfkit.uses(given.files["file"], given.options["id"], **given.reading(), **given.pick("kind"))
    form = given.options["format"]
    return Reply(render_uses(result, form).encode(errors="replace"), MEDIA_TYPES[form])


def set_values(given: TaskInput) -> Reply:
    """Edit the chosen definitions."""
    choices = given.pick("edits", "remove", "kind", "ids", "where", "template", "with_base")
    return changed_mod(given, partial(tdfkit.set_values, **choices))


def apply(given: TaskInput) -> Reply:
    """Write an edited sheet back."""
    return changed_mod(given, partial(tdfkit.apply, sheet=given.files["sheet"], **given.pick("kind")))


def rename(given: TaskInput) -> Reply:
    """Rename a definition and each reference to it."""
    return changed_mod(given, partial(tdfkit.rename, **given.pick("old", "new", "kind")))


def clone(given: TaskInput) -> Reply:
    """Copy a definition under a new name."""
    return changed_mod(given, partial(tdfkit.clone, **given.pick("old", "new", "kind", "weapons")))


def merge(given: TaskInput) -> Reply:
    """What turns `ours` into the merge, in the shape of any other change. Conflicts are its diagnostics."""
    ours, form = given.files["ours"], given.options["format"]
    is_mod = _check_form(ours, form)
    output = f"{OUTPUT}.{'zip' if form == 'json' else form}" if is_mod else None
    options = given.reading()
    options["base"] = None  # that part is the common ancestor, not a game beneath
    result = tdfkit.merge(given.files["base"], ours, given.files["theirs"], output, **options)
    if output and form != "json":
        return archive_reply(given, open(output, "rb"), f".{form}", None, result.conflicts)
    ours.file.seek(0)
    merged = output or Upload(ours.name, BytesIO(result.document or b""))
    return _as_json(
        Changed(result.changes, tdfkit.diff(ours, merged, addon=False, **options), result.conflicts, False)
    )


def changed_mod(given: TaskInput, change: Callable[..., Changed]) -> Reply:
    """The changed files and the diff as JSON, or else the whole changed mod as an archive."""
    form = given.options["format"]
    _check_form(given.files["file"], form)
    destination: dict[str, Any] = {"dry_run": True} if form == "json" else {"output": f"{OUTPUT}.{form}"}
    result = change(given.files["file"], **given.reading(), **given.pick("force"), **destination)
    if form == "json":
        return _as_json(result)
    diagnostics = result.notes + result.diff.introduced
    return archive_reply(given, open(f"{OUTPUT}.{form}", "rb"), f".{form}", result.diff.dialect, diagnostics)


def _check_form(upload: Upload, form: str) -> bool:
    """Whether the upload is a whole mod. One file is refused if an archive was asked for."""
    is_mod = is_archive(upload.file, upload.name)
    if form != "json" and not is_mod:
        message = "this is one file; only a mod can be given back as an archive"
        raise InputError(Diagnostic("not-a-mod", "error", message, upload.name, hint="Leave out format=."))
    return is_mod


def _as_json(result: Changed) -> Reply:
    reword_diff(result.diff)
    body = dump_json(result.to_dict() | {"diagnostics": as_objects(result.notes)})
    return Reply(body, JSON, summary_headers(result.diff.dialect, result.notes + result.diff.introduced))
