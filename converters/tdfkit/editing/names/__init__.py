"""The uses of a name, and the two operations that follow them: rename and clone."""
