"""Names for a renamed or cloned definition: which are allowed, and in what letter case each is written."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import count

from ...game.definitions import Definition
from ...game.model import Game
from ...syntax.acs_values import read_kuid
from ...text.diagnostics import Diagnostic, excerpt
from ...text.errors import UsageError
from ..conventions import conventions

_FILE_NAME = re.compile(r"[0-9A-Za-z_][0-9A-Za-z_-]*")
_SECTION_NAME = re.compile(r"[0-9A-Za-z_](?:[0-9A-Za-z_ .+-]*[0-9A-Za-z_])?")


def check_new_name(game: Game, kind: str, name: str, but: Definition | None = None) -> None:
    """`but` may have the name already, in another letter case."""
    longest = conventions(game).longest_name
    if kind == "asset":
        fault = "" if read_kuid(f"<kuid:{name}>") else "write a KUID, such as <kuid:123:456>"
    elif len(name) > longest:
        fault = f"the game keeps {longest} characters of a name"
    elif not (_FILE_NAME if kind in ("unit", "armor") else _SECTION_NAME).fullmatch(name):
        fault = "use letters from A to Z, digits, _ and -"
    else:
        fault = ""
    if fault:
        raise UsageError(Diagnostic("bad-name", "error", f"{excerpt(name)} cannot name a {kind}: {fault}"))
    rivals = game.index.named(kind, name)
    if rivals and but not in rivals:
        message = f"there is already a {kind} {rivals[0].name}"
        raise UsageError(rivals[0].node.diagnostic("name-taken", "error", message))


def free_paths(game: Game, stem: str, suffix: str) -> Iterator[str]:
    """Paths that neither the mod nor its base has, since a new file must hide nothing."""
    paths = (f"{stem}{f'_{number}' * (number > 1)}{suffix}" for number in count(1))
    return (path for path in paths if not game.art.find("", path))


def respelling(old: str, new: str, spellings: Collection[str] = ()) -> Callable[[str], str]:
    """How to write `new` in place of each of the `spellings` of `old`, which is the definition's own.

    Each place keeps its letter case, so that renaming back restores it. A name typed in mixed case is taken as it
    is wherever the definition's own spelling stood.
    """
    others = {in_case_of(spelling, new) for spelling in spellings if spelling != old}
    is_literal = not (_is_one_case(old) and _is_one_case(new)) and new not in others
    if old.lower() == new.lower():
        return lambda spelling: new if spelling == old else spelling
    return lambda spelling: new if is_literal and spelling == old else in_case_of(spelling, new)


def in_case_of(model: str, name: str) -> str:
    if model in (model.upper(), model.lower()):
        return name if model.upper() == model.lower() else name.upper() if model.isupper() else name.lower()
    if model == model.capitalize():
        return name.capitalize()
    if model == model.title():
        return name.title()
    cases = [letter.isupper() for letter in model if letter.isalpha()]
    letters = iter(cases + cases[-1:] * len(name))
    return "".join(
        char if not char.isalpha() else char.upper() if next(letters) else char.lower() for char in name
    )


def _is_one_case(name: str) -> bool:
    return name in (name.upper(), name.lower())
