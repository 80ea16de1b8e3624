"""tdfkit.yaml: what a mod says about itself."""

import posixpath
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..storage.files import Files
from ..storage.names import (
    CONFIG_NAME,
    DOCUMENT_FORMS,
    by_folder,
    file_name,
    folder_of,
    member_path,
    split_document_name,
)
from .layouts import is_data_name
from .roots import Roots, find_roots

PROJECT_VERSION = 1


class Config(NamedTuple):
    """The settings of a tdfkit.yaml. A mod without one has the defaults, and `file` is empty."""

    file: str = ""
    dialect: str | None = None
    encoding: str | None = None
    root: str | None = None  # relative to the file: "" or ending with "/"
    base: str | None = None
    folders: Mapping[str, str] = MappingProxyType({})  # role -> folder
    lint: Mapping[str, str] = MappingProxyType({})  # rule -> error, warning, note or off
    lint_ignore: tuple[str, ...] = ()  # patterns for the files whose findings are not shown
    hpi_version: int | None = None  # of the archives that are built
    project: int | None = None  # the version of the YAML project format, when the folder declares one
    include: tuple[str, ...] = ()  # patterns for a project's files
    exclude: tuple[str, ...] = ()
    lua: bool = True  # whether a Spring game's Lua is run
    mod_options: Mapping[str, str] = MappingProxyType(
        {}
    )  # for that Lua; keys in lower case, as in the engine
    lines: Mapping[str, int] = MappingProxyType({})  # "base", "lint.some-rule" and so on -> line
    beside: Roots = Roots()  # the source's mods outside this file's folder, as `others`

    def overridden(self, lua: bool | None, mod_options: Mapping[str, str] | None) -> "Config":
        """These settings with a caller's options in their place. Mod options are replaced key by key."""
        given = {key.lower(): value for key, value in (mod_options or {}).items()}
        return self._replace(lua=self.lua if lua is None else lua, mod_options={**self.mod_options, **given})


def read_config(data: bytes, file: str = CONFIG_NAME) -> Config:
    """Read the text of a tdfkit.yaml. InputError lists all its faults."""
    from .config_reader import ConfigReader  # imports yaml

    return Config(**ConfigReader(file, PROJECT_VERSION).read(data))


def find_config(files: Files, root: str | None = None) -> Config:
    """The settings at the top of `files`, or in the subfolder that holds the mod. `root` names that folder."""
    found = {
        folder_of(path): path
        for path in files.ending_with((CONFIG_NAME,))
        if file_name(path).lower() == CONFIG_NAME
    }
    if root is not None:
        root = f"{member_path(root, '')}/".lstrip("/")
        home = max(
            (folder for folder in found if root.lower().startswith(folder.lower())), key=len, default=None
        )
        config = Config() if home is None else read_config(files.read(found[home]), found[home])
        return config if home == root else config._replace(root=root[len(home or "") :])
    if not found:
        return Config()
    depth = min(folder.count("/") for folder in found)
    home, *neighbours = (folder for folder in found if folder.count("/") == depth)
    roots = find_roots(by_folder(split_document_name(path)[0] for path in files.paths)) if depth else Roots()
    if roots.root is not None and roots.root.count("/") < depth and home.startswith(roots.root):
        return Config()  # it belongs to an example or the like, within another mod
    config = read_config(files.read(found[home]), found[home])
    known = (home, *neighbours, f"{posixpath.normpath(home + (config.base or ''))}/")
    others = (root for root in (roots.root, *roots.others) if root and not root.startswith(known))
    return config._replace(beside=Roots(others=(*neighbours, *others), is_ambiguous=bool(neighbours)))


def is_project(files: Files, config: Config) -> bool:
    """Whether tdfkit.yaml says so, or there is an A.FBI.yaml with no A.FBI beside it."""
    if config.project:
        return True
    home = folder_of(config.file) + (config.root or "")
    documents = files.ending_with(tuple(DOCUMENT_FORMS))
    names = (split_document_name(path)[0] for path in documents if path.lower().startswith(home.lower()))
    targets = set(filter(is_data_name, names))
    return bool(targets) and not targets.issubset(files.paths)
