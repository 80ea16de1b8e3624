"""The parts that every entry of a catalog shares, and the legend that explains them."""

from ..fields.table import Field
from ..game.definitions import Definition, Figure, Record
from ..game.values import Value
from .catalog_types import Described, FieldNote, FigureNote, Listed

# Defaults are spelt out only for keys that a page is likely to show, which halves a catalog.
_ONLY_WHEN_WRITTEN = frozenset(("art", "sound", "translation", "tuning", "briefing", "victory", "defeat"))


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
    texts = dict(record.texts())
    sections = record.node.sections() if children else []
    last_wins = record.node.tree.rules.one_namespace
    for name, section in {node.key: node for node in (sections if last_wins else reversed(sections))}.items():
        texts.update({f"{name}.{key}": text for key, text in section.values().items()})
    return texts


class Legend:
    """Types the values of records, and notes the label of each key and figure that it meets."""

    def __init__(self) -> None:
        self.fields: dict[str, dict[str, FieldNote]] = {}
        self.figures: dict[str, dict[str, FigureNote]] = {}
        self._defaulted: dict[str, list[str]] = {}

    def describe(self, definition: Definition) -> Described:
        game, kind = definition.game, definition.kind
        references = {link.key: game.resolve(link) for link in game.links(definition)}
        return {
            **listed(definition),
            "values": self.values(definition, game.overrides(definition)),
            "raw": raw_texts(definition),
            "references": {key: found.name if found else None for key, found in references.items()},
            "derived": {name: self.figure(kind, name, f) for name, f in game.figures(definition).items()},
        }

    def values(self, record: Record, overrides: dict[str, Value]) -> dict[str, Value]:
        notes = self.fields.setdefault(record.kind, {})
        values = {}
        for key in sorted({*record.texts(), *self._keys_with_defaults(record), *overrides}):
            field = record.field(key)
            if field is not None and field.read == "yes":
                values[key] = overrides[key] if key in overrides else record.value(key)
                if key not in notes:
                    notes[key] = {"label": field.label_for(key), "unit": field.unit, "group": field.group}
        return values

    def figure(self, kind: str, name: str, figure: Figure) -> float:
        note: FigureNote = {"label": figure.label, "unit": figure.unit, "formula": figure.formula}
        self.figures.setdefault(kind, {})[name] = note
        return figure.value

    def _keys_with_defaults(self, record: Record) -> list[str]:
        if record.kind not in self._defaulted:
            known = record.table.keys(record.kind)
            self._defaulted[record.kind] = [key for key, field in known.items() if _shows_default(field)]
        return self._defaulted[record.kind]


def _shows_default(field: Field) -> bool:
    return field.default is not None and field.group not in _ONLY_WHEN_WRITTEN
