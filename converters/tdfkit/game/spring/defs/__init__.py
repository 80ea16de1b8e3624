"""Builds Spring's definition tables, as the engine's base scripts and a game's own Lua would.

The sandbox process imports this folder alone, so nothing in it may import from the rest of tdfkit.
"""
