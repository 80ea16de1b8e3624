"""Each task turns an order into one library call, and its result into a reply. None of them imports Flask."""
