"""The keys that each engine knows, kept as data."""
