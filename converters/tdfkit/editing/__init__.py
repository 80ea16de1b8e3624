"""Changes to a mod: queries, change sets, and their way back into TDF or YAML."""
