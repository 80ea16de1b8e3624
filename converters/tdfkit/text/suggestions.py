"""Suggests the name that a mistyped one was meant to be."""

from collections.abc import Iterable

_LEAST_SIMILARITY = 0.6


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice most like `word`, ignoring case, or None when none is near. The first wins a tie."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    match = extractOne(
        word,
        list(choices),
        scorer=OSA.normalized_similarity,
        processor=str.lower,
        score_cutoff=_LEAST_SIMILARITY,
    )
    return match[0] if match else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A diagnostic's hint, "did you mean 'x'?", or "" when no choice is near."""
    match = closest(word, choices)
    return "" if match is None else f"did you mean '{match}'?"
