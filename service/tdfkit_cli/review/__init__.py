"""Review on a forge: what a pull request merges, and the comment on it."""
