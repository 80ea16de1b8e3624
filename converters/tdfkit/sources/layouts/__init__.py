"""Where each dialect's engine looks for its files."""

from . import kingdoms, spring, ta, trainz

# In the order in which their markers count.
LAYOUTS = {layout.dialect: layout for layout in (spring.LAYOUT, kingdoms.LAYOUT, trainz.LAYOUT, ta.LAYOUT)}


def is_data_name(path: str) -> bool:
    """Whether a file of this name is text in any dialect."""
    return any(layout.is_data(path) for layout in LAYOUTS.values())
