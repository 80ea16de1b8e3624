"""The terms in which each dialect states where its files lie. All names are in lower case."""

from collections.abc import Callable
from typing import NamedTuple

ROLES = ("units", "weapons", "features", "download", "gamedata", "maps", "canbuild", "guis", "assets")


class FolderRule(NamedTuple):
    """Files that the engine loads in one role."""

    role: str
    folder: str  # "" is the mod's root
    suffix: str = ""
    recursive: bool = False
    names: tuple[str, ...] = ()  # when given, only these files
    renamed: str = ""  # a pattern for what patched engines call the folder

    def holds(self, name: str) -> bool:
        return name in self.names if self.names else name.endswith(self.suffix)


class Layout(NamedTuple):
    """One dialect's files, and the markers that give it away."""

    dialect: str
    data_folders: tuple[FolderRule, ...]
    art: tuple[FolderRule, ...] = ()  # folders of other files, which patched engines rename too
    scripts: tuple[FolderRule, ...] = ()  # definitions that are programs
    other_folders: tuple[str, ...] = ()  # of data that it loads and that has no role here
    data_suffixes: tuple[str, ...] = ()
    data_names: tuple[str, ...] = ()
    only_role: str = ""  # for a dialect with one kind of document, whatever it is called
    root_files: tuple[tuple[str, str], ...] = ()  # each makes its folder the root of a "game" or a "map"
    root_suffixes: tuple[str, ...] = ()  # of folders that stand for an archive
    marker_names: tuple[str, ...] = ()  # files and folders in a mod's root
    marker_suffixes: tuple[str, ...] = ()  # of the source itself or a folder around it
    map_suffixes: tuple[str, ...] = ()  # of a file in the root or in maps/
    marker_text: Callable[[bytes], object] | None = None  # tests the start of a data file, in lower case
    foreign_words: tuple[
        bytes, ...
    ] = ()  # if given, its HPI version marks it, unless the data has one of these
    sort_key: Callable[[str], str] | None = None  # None keeps the source's own order
    archive_tiers: tuple[str, ...] = ()  # suffixes of the archives that it mounts, strongest first
    patch_archive: str = ""  # where present, the only one of its tier to be mounted
    map_archive: str = ""  # the suffix of the archives that it mounts from maps/
    install_names: tuple[str, ...] = ()  # files that show a folder to be the installed game
    archived_roles: tuple[str, ...] = ()  # of files that it may load only from an archive
    newest_copy_wins: bool = False
    hpi_version: int = 1

    def is_data(self, path: str) -> bool:
        """Whether a file of this name is text in this dialect."""
        path = path.lower()
        return path.endswith(self.data_suffixes) or path.rpartition("/")[2] in self.data_names

    def is_script(self, path: str) -> bool:
        """Whether the engine runs the file at this path from the root for its definitions."""
        folder, _, name = path.lower().partition("/")
        if not name:
            return any(folder == root_file for root_file, _ in self.root_files)
        return any(folder == rule.folder and rule.holds(name) for rule in self.scripts)
