"""A mod as named bytes: folders, git revisions, archives and tdfkit.yaml."""
