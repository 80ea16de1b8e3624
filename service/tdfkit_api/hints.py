"""The library words its hints for the command line. This rewords them for someone who has only the API."""

import re
from collections.abc import Iterable

from tdfkit import Diagnostic
from tdfkit.operations.diff import Report

# The options that the API has too.
_FLAGS = frozenset({"addon", "fix", "force", "lenient", "plain", "templates", "tidy", "weapons", "with-base"})
_OPTIONS = _FLAGS | {"base", "dialect", "encoding", "from", "id", "kind", "root", "where"}
_CONFIG = "tdfkit.yaml"

_QUOTED = r"(?<!\w)'.*?'(?!\w)"  # the uploader's text, which stays as it is
_VALUE = r"ta|kingdoms|spring|trainz|\w+-\d+|(?<=--kind )\w+"
_SENTENCE = re.compile(rf"(?:{_QUOTED}|.)+?(?:[.?](?: |$)|$)", re.DOTALL)
_OPTION = re.compile(rf"{_QUOTED}|(?<![\w-])--(?P<name>[a-z][a-z-]*)(?: (?P<value>{_VALUE})\b)?")
_COMMAND = re.compile(r"'tdfkit ([a-z]+)'")
_ASIDE = re.compile(rf"(?: \(--[a-z-]+\)|, or [^.,]* in {_CONFIG})(?=\.?$)")


def for_web(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """`--dialect spring` becomes `dialect=spring`. Advice that only a shell or a tdfkit.yaml can follow is dropped."""
    return [
        _reworded(found) if "--" in found.hint or "--" in found.message or "tdfkit" in found.hint else found
        for found in diagnostics
    ]


def reword_diff(report: Report) -> None:
    """Apply `for_web` to all the diagnostics of a diff."""
    for part in (report, *report.parts.values()):
        part.introduced, part.old_faults = for_web(part.introduced), for_web(part.old_faults)


def _reworded(found: Diagnostic) -> Diagnostic:
    sentences = []
    for text in _SENTENCE.findall(_COMMAND.sub(r"/v1/\1", found.hint)):
        sentence = _ASIDE.sub("", text.rstrip())
        options = {match["name"] for match in _OPTION.finditer(sentence) if match["name"]}
        if "curl" in sentence:  # these options are curl's
            sentences.append(sentence)
        elif options <= _OPTIONS and (_CONFIG not in sentence or found.file.endswith(_CONFIG)):
            sentences.append(_OPTION.sub(_as_parameter, sentence))
    return found._replace(message=_ASIDE.sub("", found.message), hint=" ".join(sentences))


def _as_parameter(match: re.Match[str]) -> str:
    if not match["name"]:
        return match[0]
    name, value = match["name"].replace("-", "_"), "true" if match["name"] in _FLAGS else match["value"]
    return f"{name}={value}" if value else f"the {name} option"
