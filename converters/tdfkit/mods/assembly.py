"""Makes a Mod of an opened source: finds its root and its dialect, and mounts its archives."""

import re
from collections.abc import Iterator

from ..storage.files import Document, Files
from ..storage.limits import Budget
from ..storage.names import CONFIG_NAME, folder_of, split_document_name
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .config import Config, find_config
from .detection import Detected, decide, marked_document, marked_mod
from .layouts import LAYOUTS, marked_name
from .mod import Mod
from .mounting import archives_to_mount, mount, unmounted_notes
from .origins import Origin
from .roots import Listing, by_folder, find_roots


def assemble_document(origin: Origin, dialect: str | None, encoding: str | None) -> Mod:
    """A mod of one file. A JSON or YAML document appears as the file that it converts to."""
    files, config = origin.files, origin.around.config
    (file,) = files.paths
    data = files.read(file)
    detected = decide(dialect, encoding, config, marked_document(file, data) or origin.around.dialect)
    form = split_document_name(file)[1]
    if not origin.name and re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data):
        form = "json"
    elif not origin.name and re.match(rb"(\xef\xbb\xbf)?(\s|#.*|---)*+(\"[^\"\n]*\"|[\w$~. -]+):\s", data):
        form = "yaml"
    if form:
        from ..formats.documents import read_document

        known = None if detected.assumed else detected.dialect
        tree = read_document(data, form, name=file, dialect=known, encoding=detected.encoding)
        assumed = detected.assumed and tree.dialect == detected.dialect
        return assemble_compiled(origin, tree, detected._replace(dialect=tree.dialect, assumed=assumed))
    return _lone(origin, files, detected)


def assemble_compiled(origin: Origin, tree: Tree, detected: Detected) -> Mod:
    """A mod of one JSON or YAML document, which became `tree`."""
    name = split_document_name(origin.files.paths[0])[0]
    return _lone(origin, Document(name, tree.data, origin.files.limits, tree), detected)


def _lone(origin: Origin, files: Files, detected: Detected) -> Mod:
    listing, config, context = by_folder(files.paths), origin.around.config, origin.around.folder
    return Mod(files, origin.label, detected, config, listing, root=None, lone=True, context=context)


def assemble(
    origin: Origin,
    config: Config,
    dialect: str | None,
    encoding: str | None,
    budget: Budget,
    *,
    mount_archives: bool = True,
    partial: bool = False,
) -> Mod:
    """A mod of many files, whose own settings are `config`. What it mounts closes with `origin.files`.

    An archive that cannot be opened refuses the mod. With `partial` it is a diagnostic, if other data is left.
    """
    files, depth, own_config = origin.files, origin.depth, config
    marked = marked_name(origin.name)
    mounted: list[str] = []
    mounted_as = None
    while True:
        listing = by_folder(files.paths)
        roots = _roots(listing, config)
        root = roots[0] if roots else None
        marked = marked or marked_mod(files, listing, roots)
        settings = config if config.file else origin.around.config
        detected = decide(dialect, encoding, settings, marked or origin.around.marker_for(roots))
        layout = LAYOUTS[detected.dialect]
        archives = archives_to_mount(files, root, layout) if mount_archives else []
        if not archives:
            break
        mounted += archives if roots else []
        mounted_as = layout
        marked = marked or next(filter(None, map(marked_name, archives)), None)
        files, depth = mount(files, archives, layout, budget, depth), depth + 1
        origin.files.resources.callback(files.close)
        config = config if config.file else find_config(files)
        # What stays closed beside mounted game archives, such as a backup, is no part of the mod.
        mount_archives = not any(map(files.archive, files.paths))
    if mounted_as and mounted_as is not layout and layout.archive_tiers:
        # The markers were inside the archives, and that game ranks them in its own way.
        return assemble(
            origin, own_config, detected.dialect, encoding, Budget(budget.limits), partial=partial
        )
    if files.unopened and not (partial and any(map(layout.is_data, files.paths))):
        raise InputError(*(fault for archive in files.unopened for fault in archive.faults))
    context = origin.around.folder or origin.name
    mod = Mod(files, origin.label, detected, settings, listing, root=root, context=context)
    message = "read as the game would mount it, beneath the loose files"
    failed = {archive.path for archive in files.unopened}
    mod.diagnostics += [Diagnostic("archive-mounted", "note", message, p) for p in mounted if p not in failed]
    mod.diagnostics += [
        *_check_folders(listing, roots, config),
        *unmounted_notes(files, found_mod=bool(roots)),
        *_other_roots(roots + _neighbours(listing, config) if roots else []),
    ]
    return mod


def _roots(listing: Listing, config: Config) -> list[str]:
    """The folders where the mod may begin, the one to use first."""
    home = folder_of(config.file)
    if config.root is not None:
        return [_as_spelt(home + config.root, listing) or home + config.root]
    if config.folders:
        wanted = tuple(f"/{folder.lower()}/" for folder in config.folders.values())
        cuts = ((folder, f"/{folder.lower()}".find(end)) for folder in listing for end in wanted)
        found = [folder[:cut] for folder, cut in cuts if cut >= len(home) and folder.startswith(home)]
        return [min(found, key=len, default=home)]
    return [root for root in find_roots(listing) if root.startswith(home)]


def _as_spelt(folder: str, listing: Listing) -> str | None:
    return next((real[: len(folder)] for real in listing if real.lower().startswith(folder.lower())), None)


def _check_folders(listing: Listing, roots: list[str], config: Config) -> Iterator[Diagnostic]:
    """A mistyped folder would otherwise make a mod that is silently empty."""
    if config.root and _as_spelt(roots[0], listing) is None:
        hint = did_you_mean(config.root[:-1], (root[:-1] for root in find_roots(listing)))
        message = f"there is no folder '{config.root[:-1]}' with files in it"
        raise InputError(
            Diagnostic("bad-config", "error", message, config.file, config.lines["root"], hint=hint)
        )
    for role, folder in config.folders.items():
        if folder and _as_spelt(f"{roots[0]}{folder}/", listing) is None:
            hint = did_you_mean(folder, (real[len(roots[0]) : -1] for real in listing))
            message = f"there is no folder '{folder}' with files in it"
            line = config.lines[f"folders.{role}"]
            yield Diagnostic("bad-config", "warning", message, config.file, line, hint=hint)


def _neighbours(listing: Listing, config: Config) -> list[str]:
    """The folders whose own tdfkit.yaml had as good a claim as the one that was read."""
    home = folder_of(config.file)
    return [
        folder
        for folder, names in listing.items()
        if folder != home and folder.count("/") == home.count("/") and CONFIG_NAME in map(str.lower, names)
    ]


def _other_roots(roots: list[str]) -> list[Diagnostic]:
    hint = "to read this one, name its folder as the mod or set 'root' in tdfkit.yaml"
    return [
        Diagnostic(
            "several-mods", "warning", f"another mod; only '{roots[0][:-1]}' was read", root[:-1], hint=hint
        )
        for root in roots[1:]
        if not root.startswith(roots[0])
    ]
