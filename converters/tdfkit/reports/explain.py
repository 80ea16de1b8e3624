"""A resolved definition with the origin of each value, as text or JSON."""

from typing import Any, NamedTuple

from ..authoring.provenance import Source
from ..text.diagnostics import Diagnostic
from .terminal import paint, safe

_WIDEST_COLUMN = 44


class Value(NamedTuple):
    """`sources` begins with the one that counts, and goes on to those that it replaced or was made from."""

    path: tuple[str, ...]
    value: str
    sources: list[Source]


class Explanation(NamedTuple):
    kind: str
    name: str
    file: str
    from_base: bool
    values: list[Value]
    diagnostics: list[Diagnostic]

    def to_dict(self) -> dict[str, Any]:
        values = [
            {"path": list(path), "value": value, "sources": [source._asdict() for source in sources]}
            for path, value, sources in self.values
        ]
        return self._asdict() | {"values": values, "diagnostics": [d.to_dict() for d in self.diagnostics]}


def as_text(explanation: Explanation, colour: bool = False) -> str:
    """Laid out like the YAML, with each value's origin in a comment."""
    rows: list[tuple[str, str]] = []
    opened: tuple[str, ...] = ()
    for (*sections, key), value, sources in explanation.values:
        for depth, name in enumerate(sections):
            if opened[: depth + 1] != tuple(sections[: depth + 1]):
                rows.append((f"{'  ' * depth}{safe(name)}:", ""))
        opened = tuple(sections)
        rows.append((f"{'  ' * len(sections)}{safe(key)}: {safe(value)}", _origin_text(sources)))
    width = max((len(text) for text, _ in rows if len(text) <= _WIDEST_COLUMN), default=0)
    place = explanation.file + (" of the base" if explanation.from_base else "")
    lines = [paint(safe(f"{explanation.kind} {explanation.name} ({place})"), "bold", colour)]
    lines += [
        f"{text:{width}}  {paint(f'# {safe(origin)}', 'dim', colour)}" if origin else text
        for text, origin in rows
    ]
    return "\n".join(lines) + "\n"


def _origin_text(sources: list[Source]) -> str:
    origin = ""
    for index, source in enumerate(sources):
        origin += f"{source.value} from " if index else ""
        origin += source.file + (f":{source.line}" if source.line else "")
        origin += f" ({source.parent})" if source.parent else ""
        origin += f", {source.operation}" if source.operation else ""
        if index + 1 < len(sources):
            origin += " on " if source.operation else ", replacing "
    return origin
