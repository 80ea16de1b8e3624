"""How inheritance made an entry."""

from typing import NamedTuple

from ..syntax.entries import Entry


class Step(NamedTuple):
    written: Entry  # in the YAML or the base: the key itself, or a directive that applies to several
    parent: str  # in words, such as "template tank"; "" for the section's own body
    operation: str  # such as "$scale 1.5"
    previous: Entry | None  # what it replaced, or was made from
