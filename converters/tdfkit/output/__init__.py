"""Writes that are all or nothing, and the rule on what they may replace."""
