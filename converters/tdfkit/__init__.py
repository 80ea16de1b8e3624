"""Lossless TDF and ACS text to and from JSON and YAML, and what a game makes of it."""
