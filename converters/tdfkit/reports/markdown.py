"""Users' text in Markdown, where it must not format, link, mention anyone or refer to an issue."""

import re
from functools import lru_cache

from .terminal import safe

# Forges neither link nor mention inside a code span, whereas a backslash would not stop a mention.
_HARMLESS = re.compile(r"(?:[^\W_]|(?<=[^\W_])_(?=[^\W_])|[-.,;'\"()+%/=?°²])*[:!]?")
_LINKED = re.compile(r"(?i)www\.|\bgh-\d|\b(?=\d*[a-f])[0-9a-f]{7,}\b|[a-z]\.[a-z]{2}")
_OPENS_BLOCK = re.compile(r"[-+=]+|\d+[.)]")


def escape(text: str) -> str:
    """The text on one line, with each word that could mean something in a code span."""
    words = safe(text).split(" ")
    first = next((at for at, word in enumerate(words) if word), 0)
    shown = list(map(_word, words))
    if _OPENS_BLOCK.fullmatch(words[first]):  # as a list's marker would
        shown[first] = code(words[first])
    return " ".join(shown)


def code(text: str) -> str:
    text = safe(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


@lru_cache(maxsize=4096)
def _word(word: str) -> str:
    return word if word == "->" or (_HARMLESS.fullmatch(word) and not _LINKED.search(word)) else code(word)
