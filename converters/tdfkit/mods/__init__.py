"""A source as a mod: its settings, dialect, root, archives and base."""
