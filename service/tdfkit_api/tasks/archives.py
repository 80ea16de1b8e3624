"""Packs and unpacks."""

from tdfkit.operations import packing

from ..replies import Reply
from .inputs import TaskInput
from .outputs import OUTPUT, archive_reply, zipped_output


def pack(given: TaskInput) -> Reply:
    """The upload's files in another kind of archive."""
    suffix = f".{given.options['format']}"
    done = packing.pack(
        given.files["file"], OUTPUT + suffix, **given.pick("dialect", "lenient"), limits=given.limits
    )
    return archive_reply(given, open(OUTPUT + suffix, "rb"), suffix, None, done.diagnostics)


def unpack(given: TaskInput) -> Reply:
    """The upload's members as a zip."""
    done = packing.unpack(given.files["file"], OUTPUT, limits=given.limits)
    return archive_reply(given, zipped_output(), ".zip", None, done.diagnostics)
