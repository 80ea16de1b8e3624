"""The semantic diff: what changed between two versions of a mod, as its engine sees it."""
