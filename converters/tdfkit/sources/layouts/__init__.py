"""Where each dialect's engine looks for its files."""

from . import kingdoms, spring, ta, trainz

# In the order in which their markers count.
LAYOUTS = {layout.dialect: layout for layout in (spring.LAYOUT, kingdoms.LAYOUT, trainz.LAYOUT, ta.LAYOUT)}
