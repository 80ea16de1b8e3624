"""Patterns of paths, as tdfkit.yaml and the options give them."""

import re
from fnmatch import translate


def path_matcher(patterns: tuple[str, ...]) -> re.Pattern[str] | None:
    """A pattern that names a folder takes in all that the folder holds."""
    patterns += tuple(pattern.replace("**/", "") for pattern in patterns if "**/" in pattern)  # or no folder
    spellings = [translate(pattern + tail) for pattern in patterns for tail in ("", "/*")]
    return re.compile("|".join(spellings), re.IGNORECASE) if spellings else None
