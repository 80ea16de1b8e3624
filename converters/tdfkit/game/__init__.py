"""What an engine makes of a mod's files. Start at `model`."""
