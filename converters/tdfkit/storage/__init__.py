"""Named bytes: a folder, a git revision or an archive, knowing nothing of mods."""
