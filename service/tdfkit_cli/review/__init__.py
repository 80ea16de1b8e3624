"""Review in git and on a forge: the merge base, the comment and the diff driver."""
