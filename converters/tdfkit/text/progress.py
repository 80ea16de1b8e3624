"""How a long operation says how far it is, without knowing who listens."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, int, int], object]  # a step's label, the items done, and their total

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def reporting_progress(listener: Listener) -> Iterator[None]:
    """Within the block, call `listener` for each item of a step. Its last call for a step has done == total."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """The items, counted as they are taken. Items with no length need `total`."""
    listener = _listener.get()
    if total is None and isinstance(items, Sized):
        total = len(items)
    return _counted(items, label, total, listener) if listener and total else items


def _counted(items: Iterable[Item], label: str, total: int, listener: Listener) -> Iterator[Item]:
    try:
        for done, item in enumerate(items):
            listener(label, min(done, total - 1), total)
            yield item
    finally:
        listener(label, total, total)
