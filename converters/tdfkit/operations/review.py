"""What a forge needs of a diff besides its Markdown."""

import os
import posixpath
from contextlib import suppress
from typing import Unpack

from ..checks.severity import FAIL_LEVELS
from ..mods.sources import GIT_PREFIX
from ..reports.lint_formats import render_annotations
from ..reports.markdown import code
from ..storage.git import Repository
from ..text.errors import UsageError
from .diff import Report
from .opening import ReadOptions, open_pairs

__all__ = ["FAIL_LEVELS", "annotations", "code"]


def annotations(report: Report, old: str, new: str, **options: Unpack[ReadOptions]) -> str:
    """The findings that a change introduces, as workflow commands that name files from the repository's top."""
    with open_pairs(old, new, **options) as pairs:
        mod = pairs[0].after
    if new.startswith(GIT_PREFIX):
        path = "".join(new.split(":", 2)[2:]).replace("\\", "/")
        start = Repository(options.get("repository")).prefix if path.startswith(("./", "../")) else ""
        folder = start + (posixpath.dirname(path) if mod.lone else path)
    else:
        folder = os.path.dirname(new) if mod.lone else new
        with suppress(UsageError):  # it is in no repository
            folder = Repository(folder).prefix
    # A report on several mods has their roots in its paths already.
    folder = posixpath.join(folder, "" if mod.apart else mod.root)
    return render_annotations(
        [
            found._replace(file=posixpath.normpath(posixpath.join(folder, found.file)))
            if found.file
            else found
            for found in report.introduced
        ]
    )
