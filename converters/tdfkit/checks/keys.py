"""Checks the keys and values of sections against the field table."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache

from ..fields.table import Field, field_table
from ..game.definitions import Definition, Record
from ..text.diagnostics import excerpt
from ..text.encodings import fold
from .findings import Finding, finding
from .values import Judge, Verdict, judge_for

_DIGITS = re.compile(r"[0-9]+")
_PLAIN_KEY = re.compile(r"[^\s;{}\[\]]{4,64}")  # anything else is stray text, which the scanner reports
_LONG_ENOUGH_FOR_TWO_SLIPS = 11
_TDF_DIALECTS = ("ta", "spring", "kingdoms")


class KeyChecker:
    """Mods repeat themselves, so each pair of key and text is judged once."""

    def __init__(self, dialect: str, off: Collection[str]) -> None:
        self._dialect = dialect
        self._off = off
        self._sections: dict[tuple[str, str], _Section] = {}
        self._parents = {field.kind for field in field_table(dialect).fields if "." in field.key}

    def known_clean(self, kind: str, texts: dict[str, str]) -> bool:
        """A quick test for a record without child sections: has each of its keys and texts passed before?"""
        section = self._sections.get((kind, ""))
        return section is not None and section.clean.issuperset(texts.items())

    def check(self, about: Definition, record: Record, twin: Record | None = None) -> Iterator[Finding]:
        """The findings in a record of a definition and in its child sections, but for those that `twin` shares."""
        kind, texts = record.kind, record.texts()
        parts = [("", record.node, dict(texts.items() - twin.texts().items()) if twin else texts)]
        if kind in self._parents and (children := record.node.sections()):
            others = twin.node.sections() if twin else []
            if [node.source for node in children] != [node.source for node in others]:
                parts += [(child.key, child, child.values()) for child in children if child.key]
        for name, node, texts in parts:
            section = self._sections.get((kind, name))
            if section is None:
                section = self._sections[kind, name] = _Section(self._dialect, kind, name, self._off)
            for key, verdict in section.faults(texts):
                text = "" if verdict.code.endswith("-key") else texts[key]
                yield finding(
                    verdict.code,
                    about,
                    verdict.message,
                    key=key,
                    node=node,
                    detail=f"{name}.{key}={text}",
                    hint=verdict.hint,
                )


class _Section:
    """The verdicts for one kind of section."""

    def __init__(self, dialect: str, kind: str, name: str, off: Collection[str]) -> None:
        self._dialect = dialect
        self._kind = kind
        self._name = name
        self._off = off
        self._table = field_table(dialect)
        self._known = self._table.keys(kind, name)
        self.clean: set[tuple[str, str]] = set()
        self._judges: dict[str, tuple[Field, Judge] | Verdict | None] = {}

    def faults(self, texts: dict[str, str]) -> list[tuple[str, Verdict]]:
        if not self._known:
            return []
        found = []
        judges, clean = self._judges, self.clean
        for pair in texts.items() - clean:
            key, text = pair
            judge = judges[key] if key in judges else judges.setdefault(key, self._judge_key(key))
            verdict = judge if judge is None or isinstance(judge, Verdict) else judge[1](judge[0], text)
            if verdict is None or verdict.code in self._off:
                clean.add(pair)
            else:
                found.append((key, verdict))
        return sorted(found)

    def _judge_key(self, key: str) -> tuple[Field, Judge] | Verdict | None:
        field = self._table.field(self._kind, key, self._name)
        if field and field.read == "yes":
            judge = judge_for(field)
            return (field, judge) if judge else None
        if not _PLAIN_KEY.fullmatch(key):
            return None
        if (field is None or field.read == "no") and (meant := self._meant(key)):
            return Verdict(
                "misspelt-key", f"the game does not read {excerpt(key)}", f"did you mean '{meant}'?"
            )
        if field is None:
            return Verdict("unknown-key", f"{excerpt(key)} is not a known key here")
        return Verdict("unread-key", f"{excerpt(key)} has no effect") if field.has_no_effect else None

    def _meant(self, key: str) -> str | None:
        """The key that is read and lies a slip of the finger away."""
        number = match[0] if (match := _DIGITS.search(key)) else "1"
        read = _keys_read(self._dialect, self._kind, self._name, number)
        slips = 2 if len(key) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1
        alike = [
            other for other in read if abs(len(other) - len(key)) <= slips and _may_be(key, other, slips)
        ]
        if not alike or key in _keys_read_elsewhere(self._kind, self._name):
            return None
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        near = extractOne(key, alike, scorer=OSA.distance, score_cutoff=slips)
        if near is None or _DIGITS.sub("", near[0]) == _DIGITS.sub("", key):
            return None  # another number is no slip
        # Two slips at the start make another word, as in notairweapon.
        return read[near[0]] if near[1] < 2 or near[0][0] == key[0] else None


def _may_be(key: str, other: str, slips: int) -> bool:
    """A slip brings one letter and takes one at most. Testing that first usually saves a slow import."""
    if len(set(key).symmetric_difference(other)) > 2 * slips:
        return False
    typed, meant = Counter(key), Counter(other)
    return max((typed - meant).total(), (meant - typed).total()) <= slips


@lru_cache(maxsize=256)
def _keys_read(dialect: str, kind: str, section: str, number: str) -> dict[str, str]:
    """The usual spelling of each key that is read, by folded key, with `number` in the numbered ones."""
    fields = (field for field in field_table(dialect).keys(kind, section).values() if field.read == "yes")
    return {fold(spelt := field.key.rpartition(".")[2].replace("<n>", number)): spelt for field in fields}


@lru_cache(maxsize=256)
def _keys_read_elsewhere(kind: str, section: str) -> frozenset[str]:
    """A key carried over from another engine is spelt as its author meant it."""
    tables = (field_table(dialect).keys(kind, section) for dialect in _TDF_DIALECTS)
    return frozenset(key for keys in tables for key, field in keys.items() if field.read == "yes")
