"""A lint report as a SARIF 2.1.0 log, for code scanning."""

from typing import Any

from ..checks.registry import rules_for
from ..checks.report import LintReport
from ..checks.severity import gravest_first
from ..text.diagnostics import Diagnostic

_MOST_RESULTS = 25_000  # GitHub refuses a run with more
# Brackets would begin a link, and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def sarif_log(diagnostics: list[Diagnostic], report: LintReport, advice: bool) -> dict[str, Any]:
    """The gravest findings come first. If some are left out, a notification says how many."""
    found = gravest_first(diagnostics)
    shown = found[:_MOST_RESULTS]
    codes = sorted({diagnostic.code for diagnostic in shown})
    run: dict[str, Any] = {
        "tool": {
            "driver": {"name": "tdfkit", "rules": [_rule(code, report.dialect, advice) for code in codes]}
        },
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic, codes.index(diagnostic.code), report) for diagnostic in shown],
    }
    if left_out := len(found) - len(shown):
        note = {"level": "warning", "message": {"text": f"{left_out} more findings are left out."}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [note]}]
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(code: str, dialect: str, advice: bool) -> dict[str, Any]:
    """A fault of reading has no registered rule, and is described by its code."""
    rules = sorted(
        (rule for rule in rules_for() if rule.code == code),
        key=lambda rule: dialect not in (rule.dialects or ()),
    )
    summary = rules[0].summary if rules else f"{code.replace('-', ' ').capitalize()}."
    hint = (
        rules[0].hint if rules and (advice or "--" not in rules[0].hint) else "Each result says what to do."
    )
    silence = f" To silence it, set '{code}: off' under 'lint:' in tdfkit.yaml." if advice else ""
    return {
        "id": code,
        "shortDescription": {"text": summary.translate(_AS_TEXT)},
        "fullDescription": {"text": f"{summary} {hint}".translate(_AS_TEXT)},
        "help": {"text": f"{summary} {hint}{silence}".translate(_AS_TEXT)},
    }


def _result(found: Diagnostic, rule_index: int, report: LintReport) -> dict[str, Any]:
    from urllib.parse import quote  # slow to import, and only this format needs it

    path = found.file or report.repository_folder or "."
    region = {"startLine": found.line or 1, "startColumn": found.column or 1}
    location = {"artifactLocation": {"uri": quote(path, errors="replace")}, "region": region}
    text = f"{found.message}. {found.hint[:1].upper()}{found.hint[1:]}".strip()
    return {
        "ruleId": found.code,
        "ruleIndex": rule_index,
        "level": found.severity,
        "message": {"text": text.translate(_AS_TEXT)},
        "locations": [{"physicalLocation": location}],
    }
