"""The library words its hints for the command line. This rewords them for someone who has only the API."""

import re
from collections.abc import Iterable

from tdfkit import Diagnostic

_FLAGS = frozenset({"lenient", "plain", "tidy", "templates", "fix", "force", "with-base", "weapons", "addon"})
_PARAMETERS = _FLAGS | {"dialect", "encoding", "from", "kind", "root", "where", "id"}
_CONFIG = "tdfkit.yaml"
# Quoted text is the uploader's, and stays as it is.
_QUOTED = r"(?<!\w)'.*?'(?!\w)"
_SENTENCE = re.compile(rf"(?:{_QUOTED}|.)+?(?:[.?](?: |$)|$)", re.DOTALL)
_VALUE = r"ta|kingdoms|spring|trainz|\w+-\d+"  # a dialect or an encoding
_OPTION = re.compile(rf"{_QUOTED}|(?<![\w-])--(?P<name>[a-z][a-z-]*)(?: (?P<value>{_VALUE})\b)?")
_ASIDE = re.compile(r" \(--[a-z-]+\)(?=\.?$)")


def for_web(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """`--dialect spring` becomes `dialect=spring`. Advice that only a shell or a tdfkit.yaml can follow is dropped."""
    return [
        _reworded(found) if "--" in found.hint or "--" in found.message or _CONFIG in found.hint else found
        for found in diagnostics
    ]


def _reworded(found: Diagnostic) -> Diagnostic:
    sentences = (_ASIDE.sub("", sentence.rstrip()) for sentence in _SENTENCE.findall(found.hint))
    kept = (
        _OPTION.sub(_as_parameter, sentence)
        for sentence in sentences
        if (_CONFIG not in sentence or found.file.endswith(_CONFIG))
        and all(match["name"] in _PARAMETERS for match in _OPTION.finditer(sentence) if match["name"])
    )
    return found._replace(message=_ASIDE.sub("", found.message), hint=" ".join(kept))


def _as_parameter(match: re.Match[str]) -> str:
    name = match["name"]
    return (
        f"{name.replace('-', '_')}={match['value'] or ('true' if name in _FLAGS else '...')}"
        if name
        else match[0]
    )
