"""Each dialect's grammar, by its name."""

from pkgutil import resolve_name

from ..dialects import DIALECTS
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from .rules import Rules

RULES: dict[str, Rules] = {name: resolve_name(dialect.rules)() for name, dialect in DIALECTS.items()}

DIALECT_NAMES = tuple(RULES)
DEFAULT_DIALECT = "ta"


def find_rules(dialect: str) -> Rules:
    try:
        return RULES[dialect]
    except KeyError:
        message = f"{excerpt(str(dialect))} is not a dialect; choose from {', '.join(DIALECT_NAMES)}"
        raise UsageError(Diagnostic("bad-dialect", "error", message)) from None
