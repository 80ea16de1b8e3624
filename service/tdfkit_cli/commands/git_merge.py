"""tdfkit git-merge: the merge driver that git-setup names."""

from pathlib import Path

import click

from tdfkit.operations.merge import merge_for_git
from tdfkit.operations.writing import write_atomically

from ..console import print_diagnostics


@click.command("git-merge", hidden=True)
@click.argument("files", nargs=3, type=click.Path(path_type=Path))
@click.argument("marker_size", type=click.IntRange(1, 1000))
@click.argument("path")
def command(files: tuple[Path, Path, Path], marker_size: int, path: str) -> None:
    """Merge git's copies of the base, ours and theirs into the second. Exits with 1 on a conflict."""
    base, ours, theirs = (file.read_bytes() for file in files)
    merged = merge_for_git(base, ours, theirs, path, marker_size)
    write_atomically(str(files[1]), merged.data)
    print_diagnostics(merged.conflicts)
    raise SystemExit(1 if merged.conflicts else 0)
