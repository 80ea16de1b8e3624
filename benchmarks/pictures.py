"""What pictures add to a catalog."""

from pathlib import Path

import tdfkit

from . import inputs
from .timing import best_times, milliseconds, print_table


def run(scratch: Path) -> None:
    retail = inputs.corpus() / "games/ta/retail"
    plain, drawn = best_times(lambda: tdfkit.catalog(retail), lambda: tdfkit.catalog(retail, pictures=True))
    row = milliseconds(plain), milliseconds(drawn), f"{drawn / plain:.2f}x", "at most 3x"
    print_table("The catalog of retail", ("Without pictures, ms", "With, ms", "Ratio", "Goal"), [row])
