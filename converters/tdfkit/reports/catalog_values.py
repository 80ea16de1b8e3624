"""The parts that every entry of a catalog shares, and the legend that explains them."""

from ..game.definitions import Definition, Figure, Record
from ..game.elements import last_repeat_wins
from ..game.model import Game
from ..game.values import Value, typed_value
from .catalog_types import Described, FieldNote, FigureNote, Listed

# Defaults are spelt out only for keys that a page is likely to show, which halves a catalog.
_ONLY_WHEN_WRITTEN = frozenset(("art", "sound", "translation", "tuning", "briefing", "victory", "defeat"))
_UNREAD: list[str] = []


def listed(definition: Definition) -> Listed:
    return {
        "id": definition.name,
        "name": definition.title or definition.name,
        "file": definition.node.file,
        "line": definition.node.line,
        "from_base": definition.from_base,
    }


def raw_texts(record: Record, *, children: bool = True) -> dict[str, str]:
    """The written text by folded key; a child section's keys as "damage.default"."""
    texts = record.node.values()
    sections = record.node.sections() if children else []
    last_wins = last_repeat_wins(record.node)
    for name, section in {node.key: node for node in (sections if last_wins else reversed(sections))}.items():
        texts.update({f"{name}.{key}": text for key, text in section.values().items()})
    return texts


def _context_free(record: Record, key: str, text: str) -> Value:
    """The value that any record with this key and text has; None if it must be worked out for each."""
    field = record.field(key)
    if field is None or field.read != "yes":
        return _UNREAD
    value = typed_value(field, text)
    return None if isinstance(value, list) else value


class Legend:
    """Types the values of records, and notes the label of each key and figure that it meets."""

    def __init__(self) -> None:
        self.fields: dict[str, dict[str, FieldNote]] = {}
        self.figures: dict[str, dict[str, FigureNote]] = {}
        self._known: dict[str, dict[tuple[str, str], Value]] = {}  # mods repeat their keys and texts
        self._orders: dict[tuple[str, ...], dict[str, Value]] = {}  # each sequence of keys, sorted
        self._defaults: dict[str, tuple[dict[str, Value], list[str]]] = {}

    def describe(self, game: Game, definition: Definition) -> Described:
        kind = definition.kind
        references = {link.key: game.references.resolve(link) for link in game.references.links(definition)}
        return {
            **listed(definition),
            "values": self.values(definition, game.stats.overrides(definition)),
            "raw": raw_texts(definition),
            "references": {key: found.name if found else None for key, found in references.items()},
            "derived": {
                name: self.figure(kind, name, f) for name, f in game.stats.figures(definition).items()
            },
        }

    def values(self, record: Record, overrides: dict[str, Value]) -> dict[str, Value]:
        notes = self.fields.setdefault(record.kind, {})
        fixed, derived = self._defaults_of(record)
        values = dict(fixed)
        texts, known = record.texts(), self._known.setdefault(record.kind, {})
        pending = [*derived, *overrides]
        for pair in texts.items():
            try:
                value = known[pair]
            except KeyError:
                value = known[pair] = _context_free(record, *pair)
            if value is None:
                pending.append(pair[0])
            elif value is not _UNREAD:
                values[pair[0]] = value
        for key in pending:
            field = record.field(key)
            if field is not None and field.read == "yes":
                values[key] = overrides[key] if key in overrides else record.value(key)
        order = self._orders.get(shape := (record.kind, *values))
        if order is None:
            order = self._orders[shape] = dict.fromkeys(sorted(values))
            for key in sorted(values.keys() - notes.keys()):
                if field := record.field(key):
                    notes[key] = {"label": field.label_for(key), "unit": field.unit, "group": field.group}
        return order | values

    def figure(self, kind: str, name: str, figure: Figure) -> float:
        note: FigureNote = {"label": figure.label, "unit": figure.unit, "formula": figure.formula}
        self.figures.setdefault(kind, {})[name] = note
        return figure.value

    def _defaults_of(self, record: Record) -> tuple[dict[str, Value], list[str]]:
        """The defaults that every record of the kind shares, and the keys whose default follows another."""
        if record.kind not in self._defaults:
            fixed, derived = self._defaults[record.kind] = {}, []
            for key, field in record.table.keys(record.kind).items():
                if field.default is None or field.read != "yes" or field.group in _ONLY_WHEN_WRITTEN:
                    continue
                if field.follows or field.type in ("set", "list"):  # a list is not to be shared
                    derived.append(key)
                else:
                    fixed[key] = typed_value(field, field.default)
        return self._defaults[record.kind]
