"""The tree to and from JSON and YAML."""
