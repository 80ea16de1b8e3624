"""A YAML project as a mod: which files it has, its templates, and where each value came from."""
