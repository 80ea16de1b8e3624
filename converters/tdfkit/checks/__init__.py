"""Findings: what an engine punishes in silence."""
