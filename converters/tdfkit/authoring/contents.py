"""What each file of a project is for. Paths are relative to the folder of its tdfkit.yaml."""

import posixpath
import re
from collections.abc import Iterable
from typing import Literal

from ..mods.config import Config
from ..mods.layouts import is_data_name
from ..mods.roots import suffixes_loaded_from
from ..storage.names import ARCHIVE_SUFFIXES, CONFIG_NAME, DOCUMENT_FORMS
from ..storage.patterns import path_matcher

Purpose = Literal["document", "template", "copy", "own", "misnamed"]

STATE_FOLDER = ".tdfkit"
VERBATIM = ".verbatim"

_FORMS = tuple(DOCUMENT_FORMS)
_TOP_LEVEL_ARCHIVE = "|".join(map(re.escape, ARCHIVE_SUFFIXES))
# What people keep in a project and no game wants. A match ends with the file or folder that is left out.
_CLUTTER = re.compile(
    rf"(?is)(?:templates|build|dist|out)(?=/)|readme(?:\.[^/]*)?\Z|[^/]*(?:{_TOP_LEVEL_ARCHIVE})\Z"
    r"|(?:[^/]*/)*?\.[^/]*|.*\.ya?ml(?:~|\.bak|\.orig|\.tmp)\Z|(?:.*/)?(?:thumbs\.db|desktop\.ini)\Z"
)


class Contents:
    """`outputs` are the folders and archives that builds have written inside the project."""

    def __init__(self, config: Config, outputs: Iterable[str] = ()) -> None:
        self._include = path_matcher(config.include)
        self._exclude = path_matcher(config.exclude)
        self._base = f"{posixpath.normpath(config.base)}/" if config.base else None
        self._outputs = tuple(f"{output}/" for output in outputs)

    def classify(self, path: str) -> tuple[Purpose, str]:
        """What becomes of a file, and its path in the mod. The project's "own" files have none.

        For a "misnamed" file, the path is what it was probably meant to be called.
        """
        if f"{path}/".startswith(self._outputs) or (self._exclude and self._exclude.match(path)):
            return "own", ""
        purpose, target = by_name(path)
        if purpose in ("own", "template") or path.endswith(VERBATIM):
            return purpose, target
        is_base = self._base and f"{path}/".startswith(self._base)
        if self._include and self._include.match(path):
            return ("copy", path) if purpose == "misnamed" else (purpose, target)
        # Under templates/, only a misnamed file is worth a word.
        is_template = purpose == "misnamed" and path.lower().startswith("templates/") and "/." not in path
        if is_base or (clutter(path) and not is_template):
            return "own", ""
        return purpose, target


def by_name(path: str) -> tuple[Purpose, str]:
    """As `Contents.classify`, before anything is left out."""
    folded = path.lower()
    if folded == CONFIG_NAME or (folded.startswith(f"{STATE_FOLDER}/") and not path.endswith(VERBATIM)):
        return "own", ""
    if folded.endswith(_FORMS):
        if folded.startswith("templates/") and "/." not in path:
            return "template", ""
        target = path.rpartition(".")[0]
        if is_data_name(target):
            return "document", target
    if meant := _meant_name(path):
        return "misnamed", meant
    return "copy", path.removesuffix(VERBATIM)


def _meant_name(path: str) -> str:
    """For YAML that would be copied into the mod, where no game reads it; else ""."""
    stem, _, suffix = path.rpartition(".")
    if suffix.lower() == "txt" and stem.lower().endswith(_FORMS):  # Notepad adds this, and Explorer hides it
        purpose, meant = by_name(stem)
        return {"copy": "", "misnamed": meant}.get(purpose, stem)
    if suffix.lower() not in ("yaml", "yml"):
        return ""
    if stem.lower() == "tdfkit":
        return CONFIG_NAME
    if re.search(r"(?i)(\A|/)templates?(/|\Z)", stem):
        return f"templates/{posixpath.basename(path)}"
    loaded = [ending for folder in path.split("/")[:-1] for ending in suffixes_loaded_from(folder)]
    return f"{stem}{loaded[0].upper()}.{suffix}" if loaded else ""


def clutter(path: str) -> str:
    """The file, or the folder around it, that is left out unless `include` names it; else ""."""
    match = _CLUTTER.match(path)
    return match[0] if match else ""
