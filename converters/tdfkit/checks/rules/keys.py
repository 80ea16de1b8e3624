"""Keys that the game does not read."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial

from ...fields.table import Field, field_table
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ...text.suggestions import closest
from ..findings import Findings, finding
from ..registry import TDF, rule
from ..scopes import own_text
from ..view import SectionType, View

_DIGITS = re.compile(r"[0-9]+")
_PLAIN_KEY = re.compile(r"[^\s;{}\[\]]{4,64}")  # anything else is stray text, which the scanner reports
_LONG_ENOUGH_FOR_TWO_SLIPS = 11
_MISPLACED_DAMAGE = ("damage", "default")  # `no-damage` explains these
# After primary and secondary people expect tertiary, but the third weapon is the special one.
_GUESSES = {f"{third}_badtargetcategory": "wspe_badtargetcategory" for third in ("wter", "wthi", "wtri")}


def _unread(view: View, message: str, wanted: Callable[[Field | None, str | None], object]) -> Findings:
    """The unread keys that `wanted` picks, given the key's field if known and the key that it is a slip for."""
    for type_, keys in view.texts.items():
        hints = {}
        for key in keys:
            field = view.game.index.table.field(type_.kind, key, type_.child)
            if (field and field.read == "yes") or not _PLAIN_KEY.fullmatch(key):
                continue
            meant = None if field and field.read != "no" else _meant(view.game.dialect, type_, key)
            if wanted(field, meant):
                hints[key] = f"did you mean '{meant}'?" if meant else ""
        for about, node, texts in view.sections[type_] if hints else ():
            for key in sorted(texts.keys() & hints.keys()):
                yield finding(about, message.format(excerpt(key)), key=key, node=node, hint=hints[key])


@rule("misspelt-key", "warning", "Correct its spelling.", own_text)
def misspelt_key(view: View) -> Findings:
    """A key is not read, and is a slip away from one that is."""
    return _unread(view, "the game does not read {}", lambda field, meant: meant)


@rule("unknown-key", "off", "Correct or delete it.", own_text)
def unknown_key(view: View) -> Findings:
    """A key is not in the table of known keys."""
    return _unread(view, "{} is not a known key here", lambda field, meant: not (field or meant))


@rule("unread-key", "off", "Delete it.", own_text)
def unread_key(view: View) -> Findings:
    """A key is known, and the game does nothing with it."""
    return _unread(view, "{} has no effect", lambda field, meant: field and field.has_no_effect and not meant)


@rule("invented-key", "warning", "Correct or delete it.", own_text, TDF)
def invented_key(view: View) -> Findings:
    """A key that was typed into a YAML project is not in the table of known keys."""
    mod = view.mod
    # A Spring game's Lua may read any key.
    if not mod.compiled_from or any(map(mod.layout.is_script, mod.paths)):
        return
    from ...authoring.imported import imported_keys  # imports the YAML stack

    imported = imported_keys(mod)
    if imported is None:
        return
    for found in unknown_key(view):
        is_typed = found.at.file.lower().endswith((".yaml", ".yml"))
        if is_typed and found.about and found.key not in imported and found.key not in _MISPLACED_DAMAGE:
            yield found._replace(hint=partial(_similar, view.game.dialect, found.about.kind, found.key))


def _similar(dialect: str, kind: str, key: str) -> str:
    """An invented key is often a real one's label, as HitPoints is that of MaxDamage."""
    fields = [field for field in field_table(dialect).keys(kind).values() if field.read == "yes"]
    keys = {word: field.key for field in fields for word in (field.label.replace(" ", ""), field.key)}
    word = closest(key, keys)
    return f"did you mean '{keys[word]}'?" if word else ""


@lru_cache(maxsize=4096)
def _meant(dialect: str, type_: SectionType, key: str) -> str | None:
    """The key that is read and lies a slip of the finger away."""
    read = _keys_read(dialect, type_, match[0] if (match := _DIGITS.search(key)) else "1")
    if key in _GUESSES:
        return read.get(_GUESSES[key])
    slips = 2 if len(key) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1
    alike = [other for other in read if abs(len(other) - len(key)) <= slips and _may_be(key, other, slips)]
    # A key carried over from another engine is spelt as its author meant it.
    if not alike or any(key in _keys_read(other, type_, "1") for other in TDF):
        return None
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    near = extractOne(key, alike, scorer=OSA.distance, score_cutoff=slips)
    if near is None or _DIGITS.sub("", near[0]) == _DIGITS.sub("", key):
        return None  # another number is no slip
    # Two slips at the start make another word, as in notairweapon.
    return read[near[0]] if near[1] < 2 or near[0][0] == key[0] else None


def _may_be(key: str, other: str, slips: int) -> bool:
    """A slip adds one letter and drops one at most. Testing that first usually saves a slow import."""
    if len(set(key).symmetric_difference(other)) > 2 * slips:
        return False
    typed, meant = Counter(key), Counter(other)
    return max((typed - meant).total(), (meant - typed).total()) <= slips


@lru_cache(maxsize=256)
def _keys_read(dialect: str, type_: SectionType, number: str) -> dict[str, str]:
    """The usual spelling of each key that is read, by folded key, with `number` in the numbered ones."""
    fields = (field for field in field_table(dialect).keys(*type_).values() if field.read == "yes")
    return {fold(spelt := field.key.rpartition(".")[2].replace("<n>", number)): spelt for field in fields}
