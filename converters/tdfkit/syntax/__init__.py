"""The lossless tree, its scanners and printer, and diagnostics."""
