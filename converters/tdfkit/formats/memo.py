"""Remembers how short texts are written: the same few thousand names and shapes fill every file of a mod."""

from typing import TypeVar

Written = TypeVar("Written")

_LONGEST_TEXT = 100
_MOST_TEXTS = 8192  # small, since a server keeps them


def remember(memo: dict[str, Written], text: str, written: Written) -> Written:
    """A compiled loop reads a plain dict in a fraction of the time that a call to `lru_cache` takes."""
    if len(memo) >= _MOST_TEXTS:
        memo.clear()
    if len(text) <= _LONGEST_TEXT:
        memo[text] = written
    return written
