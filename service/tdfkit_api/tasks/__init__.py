"""Each task turns a request into one library call, and its result into a reply. None of them imports Flask."""
