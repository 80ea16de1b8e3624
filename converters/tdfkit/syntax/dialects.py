"""The dialects, by name."""

from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from .rules import Rules
from .spring import SpringRules
from .ta import KingdomsRules, TaRules
from .trainz import TrainzRules

RULES = {rules.name: rules for rules in (TaRules(), KingdomsRules(), SpringRules(), TrainzRules())}

DIALECT_NAMES = tuple(RULES)
DEFAULT_DIALECT = "ta"


def find_rules(dialect: str) -> Rules:
    try:
        return RULES[dialect]
    except KeyError:
        message = f"{excerpt(str(dialect))} is not a dialect; choose from {', '.join(DIALECT_NAMES)}"
        raise UsageError(Diagnostic("bad-dialect", "error", message)) from None
