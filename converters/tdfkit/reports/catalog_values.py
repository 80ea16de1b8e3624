"""The parts that every entry of a catalog shares, and the legend that explains them."""

from collections.abc import Mapping
from typing import Any

from ..game.definitions import Definition, Figure, Record
from ..game.elements import TableNode, last_repeat_wins
from ..game.model import Game
from ..game.values import Value

Json = dict[str, Any]
"""A part of a catalog. catalog.schema.json gives the shape of each."""


def listed(definition: Definition) -> Json:
    return {
        "id": definition.name,
        "name": definition.title or definition.name,
        "file": definition.node.file,
        "line": definition.node.line,
        "from_base": definition.from_base,
    }


def raw_texts(record: Record, *, children: bool = True) -> dict[str, str]:
    """The written text by folded key; a child section's keys as "damage.default"."""
    texts = dict(record.written.texts())
    sections = record.node.sections() if children else []
    in_use = sections if last_repeat_wins(record.node) else reversed(sections)
    for name, section in {node.key: node for node in in_use}.items():
        texts.update({f"{name}.{key}": text for key, text in section.values().items()})
    return (
        dict(sorted(texts.items())) if isinstance(record.node, TableNode) else texts
    )  # a table has no order


class Legend:
    """Describes records, and notes the label of each key and figure that it meets."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.fields: dict[str, Json] = {}
        self.figures: dict[str, Json] = {}

    def describe(self, definition: Definition) -> Json:
        game, kind = self.game, definition.kind
        targets = {link: game.references.resolve(link) for link in game.references.links(definition)}
        return {
            **listed(definition),
            "values": self.values(definition),
            "raw": raw_texts(definition),
            "custom": dict(sorted(definition.texts("customparams").items())),
            "references": {link.key: found.name if found else None for link, found in targets.items()},
            "outside": [
                {"kind": link.kind, "id": link.name, "key": link.key}
                for link, found in targets.items()
                if not found
            ],
            "derived": {
                name: self.figure(kind, name, f) for name, f in game.stats.figures_in_use(definition).items()
            },
        }

    def values(self, record: Record, overrides: Mapping[str, Value] | None = None) -> dict[str, Value]:
        values, notes = self.game.stats.values(record, overrides), self.fields.setdefault(record.kind, {})
        if not values.keys() <= notes.keys():
            for key in values:
                if key not in notes and (field := record.field(key)):
                    notes[key] = {"label": field.label_for(key), "unit": field.unit, "group": field.group}
        return values

    def figure(self, kind: str, name: str, figure: Figure) -> float:
        note = {"label": figure.label, "unit": figure.unit, "formula": figure.formula}
        self.figures.setdefault(kind, {})[name] = note
        return figure.value
