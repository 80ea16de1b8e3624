"""Tables of definitions, and queries over them."""
