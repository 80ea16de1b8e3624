"""Text for a terminal, in which what users wrote must stay text."""

from ..text.diagnostics import Diagnostic

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}
_SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def safe(text: str) -> str:
    """One line, with control characters and those that reorder text written as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\xa0" else ascii(char)[1:-1] for char in text)


def paint(text: str, colour: str, enabled: bool) -> str:
    """`colour` is red, green, yellow, blue, magenta, cyan, bold or dim."""
    return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if enabled and text else text


def format_diagnostic(diagnostic: Diagnostic, colour: bool = False) -> str:
    """The place and the message, then the source line with a mark under the column, then the hint."""
    tint = _SEVERITY_COLOURS[diagnostic.severity]
    place = paint(f"{safe(diagnostic.place)}: ", "bold", colour) if diagnostic.place else ""
    severity, code = paint(diagnostic.severity, tint, colour), paint(f"[{diagnostic.code}]", "dim", colour)
    lines = [f"{place}{severity}: {safe(diagnostic.message)} {code}"]
    source = diagnostic.source_line.replace("\t", " ")
    if source.strip() and "\0" not in source:  # a binary file has no line worth showing
        indent = len(source) - len(source.lstrip(" "))
        lines.append(f"  | {safe(source[indent:].rstrip())}")
        if indent < diagnostic.column <= len(source) + 1:
            lines.append(
                f"  | {' ' * len(safe(source[indent : diagnostic.column - 1]))}{paint('^', tint, colour)}"
            )
    if diagnostic.hint:
        lines.append(f"  {paint('hint:', 'dim', colour)} {safe(diagnostic.hint)}")
    return "\n".join(lines)
