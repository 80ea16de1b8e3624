"""Makes a Mod of an opened source: finds its root and its dialect, and mounts its archives."""

import copy
import os
import re
from collections.abc import Iterator

from ..storage.files import CHUNK_BYTES, Document, Files
from ..storage.limits import Budget
from ..storage.names import Listing, case_clashes, folder_of, split_document_name
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .config import Config, find_config
from .detection import Detected, decide, marked_document, marked_mod
from .layouts import LAYOUTS, is_data_name, marked_name
from .mod import Mod
from .mounting import archives_to_mount, mount, unmounted_notes
from .roots import Roots, find_roots
from .sources import OpenedSource

_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def assemble_document(opened: OpenedSource, dialect: str | None, encoding: str | None) -> Mod:
    """A mod of one file. A JSON or YAML document appears as the file that it converts to."""
    files, config = opened.files, opened.around.config
    (file,) = files.paths
    data = files.read(file)
    name, form = split_document_name(file)
    if b"\0" in data[:CHUNK_BYTES] and not (is_data_name(name) or data.startswith(_UTF_16_MARKS)):
        message = "this is not a mod: it is neither a game's text nor an HPI, zip, 7z or tar archive"
        raise InputError(Diagnostic("not-a-mod", "error", message, opened.label))
    detected = decide(dialect, encoding, config, marked_document(file, data) or opened.around.dialect)
    if not opened.name and re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data):
        form = "json"
    elif not opened.name and re.match(rb"(\xef\xbb\xbf)?(\s|#.*|---)*+(\"[^\"\n]*\"|[\w$~. -]+):\s", data):
        form = "yaml"
    if not form:
        return _lone(opened, files, detected)
    from ..formats.documents import read_document  # imports yaml

    known = None if detected.assumed else detected.dialect
    tree = read_document(data, form, name=file, dialect=known, encoding=detected.encoding)
    assumed = detected.assumed and tree.dialect == detected.dialect
    return assemble_compiled(opened, tree, detected._replace(dialect=tree.dialect, assumed=assumed))


def assemble_compiled(opened: OpenedSource, tree: Tree, detected: Detected) -> Mod:
    """A mod of one JSON or YAML document, which became `tree`."""
    name = split_document_name(opened.files.paths[0])[0]
    document = Document(name, tree.data, opened.files.limits, tree)
    return _lone(opened, document, detected).replace(compiled_from=opened.files)


def _lone(opened: OpenedSource, files: Files, detected: Detected) -> Mod:
    around = opened.around
    location = os.path.join(os.path.dirname(opened.file), "") if opened.file else None
    return Mod(
        files,
        opened.label,
        *detected,
        around.config,
        loose=True,
        lone=True,
        context=around.folder,
        location=location,
    )


def assemble(
    opened: OpenedSource,
    config: Config,
    dialect: str | None,
    encoding: str | None,
    budget: Budget,
    *,
    mount_archives: bool = True,
    partial: bool = False,
) -> Mod:
    """A mod of many files, whose own settings are `config`. What it mounts closes with `opened.files`.

    An archive that cannot be opened refuses the mod. With `partial` it is a diagnostic, if other data is left.
    """
    files, depth, own_config, unspent = opened.files, opened.depth, config, copy.copy(budget)
    marked = marked_name(opened.name)
    mounted: list[str] = []
    mounted_as = None
    while True:
        roots = _roots(files.listing, config)
        marked = marked or marked_mod(files, roots)
        settings = config if config.file else opened.around.config
        detected = decide(dialect, encoding, settings, marked or opened.around.marker_for(roots))
        layout = LAYOUTS[detected.dialect]
        archives = archives_to_mount(files, roots, layout) if mount_archives else []
        if not archives:
            break
        mounted += archives if roots.root is not None else []
        mounted_as = layout
        files, depth = mount(files, archives, layout, budget, depth), depth + 1
        opened.files.resources.callback(files.close)
        if (
            _as_spelt(f"{archives[0]}/", files.listing) is None
        ):  # or else each is a folder, marked by its name
            marked = marked or next(filter(None, map(marked_name, archives)), None)
        config = config if config.file else find_config(files, config.root)
        # What stays closed beside mounted game archives, such as a backup, is no part of the mod.
        mount_archives = not any(map(files.archive, files.paths))
    if mounted_as and mounted_as is not layout and layout.archive_tiers:
        # The markers were inside the archives, and that game ranks them in its own way.
        return assemble(opened, own_config, detected.dialect, encoding, unspent, partial=partial)
    if files.unopened and not (partial and any(map(layout.is_data, files.paths))):
        raise InputError(*(fault for archive in files.unopened.values() for fault in archive.faults))
    mod = Mod(
        files,
        opened.label,
        *detected,
        settings,
        root=roots.root or "",
        loose=roots.root is None,
        context=opened.around.folder or opened.name,
        partial=partial,
        parts=roots.parts,
        other_roots=(*roots.others, *config.beside.others),
        is_ambiguous=roots.is_ambiguous or config.beside.is_ambiguous,
        location=opened.location,
    )
    message = "read as the game would mount it, beneath the loose files"
    hint = "If it is an old build or a backup, move it out of the mod's folder."
    diagnostics = [
        *files.diagnostics,
        *mod.folders.doubts,
        *case_clashes(mod.paths),
        *(
            Diagnostic("archive-mounted", "note", message, path, hint=hint)
            for path in mounted
            if path not in mod.unopened
        ),
        *_check_folders(files.listing, roots.root, config),
        *unmounted_notes(files, found_mod=not mod.loose),
        *_other_mods(mod),
    ]
    return mod.replace(diagnostics=diagnostics)


def _roots(listing: Listing, config: Config) -> Roots:
    home = folder_of(config.file)
    if config.root is not None:
        return Roots(_as_spelt(home + config.root, listing), has_game=True)
    if config.folders:
        wanted = tuple(f"/{folder.lower()}/" for folder in config.folders.values())
        cuts = ((folder, f"/{folder.lower()}".find(end)) for folder in listing for end in wanted)
        found = [folder[:cut] for folder, cut in cuts if cut >= len(home) and folder.startswith(home)]
        return Roots(min(found, key=len, default=home), has_game=True)
    return find_roots(listing, home)


def _as_spelt(folder: str, listing: Listing) -> str | None:
    if not folder or folder in listing:
        return folder
    return next((real[: len(folder)] for real in listing if real.lower().startswith(folder.lower())), None)


def _check_folders(listing: Listing, root: str | None, config: Config) -> Iterator[Diagnostic]:
    """A mistyped folder would otherwise make a mod that is silently empty."""
    if config.root is not None and root is None:
        found = find_roots(listing)
        hint = did_you_mean(config.root[:-1], (folder[:-1] for folder in (found.root or "", *found.others)))
        message = f"there is no folder '{config.root[:-1]}' with files in it"
        line = config.lines.get("root", 0)
        raise InputError(Diagnostic("bad-config", "error", message, config.file, line, hint=hint))
    for role, folder in config.folders.items():
        if folder and _as_spelt(f"{root}{folder}/", listing) is None:
            hint = did_you_mean(folder, (real[len(root or "") : -1] for real in listing))
            message = f"there is no folder '{folder}' with files in it"
            line = config.lines[f"folders.{role}"]
            yield Diagnostic("bad-config", "warning", message, config.file, line, hint=hint)


def _other_mods(mod: Mod) -> Iterator[Diagnostic]:
    message = f"another mod or map; only '{mod.root[:-1]}' was read"
    for root in mod.other_roots:
        yield Diagnostic("several-mods", "warning", message, root[:-1], hint="Choose it with --root.")
