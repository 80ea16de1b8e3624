"""Packs and unpacks."""

from tdfkit.operations import packing

from ..replies import Reply
from .order import Order
from .outputs import OUTPUT, archive_reply, zipped_output


def pack(order: Order) -> Reply:
    """The upload's files in another kind of archive."""
    suffix = f".{order.options['format']}"
    done = packing.pack(order.files["file"], OUTPUT + suffix, **order.pick("dialect"), limits=order.limits)
    return archive_reply(order, open(OUTPUT + suffix, "rb"), suffix, None, done.diagnostics)


def unpack(order: Order) -> Reply:
    """The upload's members as a zip."""
    done = packing.unpack(order.files["file"], OUTPUT, limits=order.limits)
    return archive_reply(order, zipped_output(order), ".zip", None, done.diagnostics)
