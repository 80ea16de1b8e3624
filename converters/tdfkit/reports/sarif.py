"""A lint report as a SARIF 2.1.0 log, for code scanning."""

from typing import Any
from urllib.parse import quote

from ..checks.registry import RULES
from ..checks.report import LintReport
from ..checks.severity import gravest_first
from ..text.diagnostics import Diagnostic

_MOST_RESULTS = 25_000  # GitHub refuses a run with more
# Brackets would begin a link, and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def sarif_log(report: LintReport) -> dict[str, Any]:
    """The gravest findings come first. If some are left out, a notification says how many."""
    found = gravest_first(report.beneath(report.repository_folder))
    shown = found[:_MOST_RESULTS]
    codes = sorted({diagnostic.code for diagnostic in shown})
    run: dict[str, Any] = {
        "tool": {"driver": {"name": "tdfkit", "rules": [_rule(code) for code in codes]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic, codes.index(diagnostic.code), report) for diagnostic in shown],
    }
    if left_out := len(found) - len(shown):
        note = {"level": "warning", "message": {"text": f"{left_out} more findings are left out."}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [note]}]
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> dict[str, Any]:
    summary = next(
        (rule.summary for rule in RULES if rule.code == code), f"{code.replace('-', ' ').capitalize()}."
    )
    return {"id": code, "shortDescription": {"text": summary}}


def _result(found: Diagnostic, rule_index: int, report: LintReport) -> dict[str, Any]:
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
