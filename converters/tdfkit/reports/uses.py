"""The uses of a name, as text or JSON."""

import json

from ..editing.names.uses import Uses
from ..game.loading import group
from .terminal import safe

USES_FORMATS = ("text", "json")

_HEADINGS = {
    "definition": "Defined in",
    "reference": "Referred to in",
    "file": "Files found by its name",
    "mention": "Also named, where rename changes nothing",
}


def render_uses(uses: Uses, format: str = "text") -> str:
    if format == "json":
        return json.dumps(uses.to_dict(), indent=2) + "\n"
    lines = [f"{uses.kind} {uses.id}"]
    for role, found in group((use.role, use) for use in uses.uses).items():
        lines += ["", f"{_HEADINGS[role]}:"]
        for use in found:
            place = f"{use.file}:{use.line}" if use.line else use.file
            lines.append(f"  {place}{' (base)' if use.from_base else ''}: {use.what}")
    return "".join(f"{safe(line)}\n" for line in lines)
