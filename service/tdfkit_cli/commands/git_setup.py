"""tdfkit git-setup"""

import os
import shlex
import sys

import click

from tdfkit.operations.merge import data_patterns
from tdfkit.operations.writing import write_atomically

from ..console import say
from ..review.git import ask, git


@click.command("git-setup")
@click.option("--shared", is_flag=True, help="Put the patterns in .gitattributes, to be committed.")
@click.option("--remove", is_flag=True, help="Undo the set-up.")
def command(shared: bool, remove: bool) -> None:
    """Make `git diff` show what changed in the game, and `git merge` merge key by key, in this repository.

    `git log -p` and `git show` do so with --ext-diff. `git diff --no-ext-diff` shows the text again.
    """
    if shared:
        path = os.path.join(git("rev-parse", "--show-toplevel"), ".gitattributes")
    else:
        path = git("rev-parse", "--git-path", "info/attributes")
    _edit_attributes(path, remove)
    if remove:
        for section in ("diff.tdfkit", "merge.tdfkit"):
            ask("config", "--local", "--remove-section", section)
        say("git compares and merges lines again.")
        return
    # git runs this through sh, on Windows too. -P keeps the repository's own files off Python's path.
    tdfkit = shlex.join([sys.executable.replace(os.sep, "/"), "-P", "-m", "tdfkit_cli"])
    git("config", "--local", "diff.tdfkit.command", f"{tdfkit} git-diff --")
    git("config", "--local", "merge.tdfkit.name", "tdfkit: TDF, ACS and their YAML, key by key")
    # git fills in the placeholders, and quotes the path.
    git(
        "config", "--local", "merge.tdfkit.driver", f"{tdfkit.replace('%', '%%')} git-merge -- %O %A %B %L %P"
    )
    say(f"git now shows changes to the game, and merges key by key. The patterns are in {path}.")


def _edit_attributes(path: str, remove: bool) -> None:
    """Other lines stay as they are."""
    ours = [f"{pattern} diff=tdfkit".encode() for pattern in data_patterns(("json", "yaml"))]
    ours += [f"{pattern} merge=tdfkit".encode() for pattern in data_patterns(("yaml",))]
    old = b""
    if os.path.exists(path):
        with open(path, "rb") as file:
            old = file.read()
    new = b"".join(line for line in old.splitlines(keepends=True) if line.strip() not in ours)
    if not remove:
        newline = b"\r\n" if b"\r\n" in old else b"\n"
        new += (newline if new and not new.endswith(b"\n") else b"") + b"".join(
            line + newline for line in ours
        )
    if new != old:
        write_atomically(path, new)
