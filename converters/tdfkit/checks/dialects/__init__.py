"""The rules that belong to one engine, a module for each."""
