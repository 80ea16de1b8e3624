"""tdfkit git-setup"""

import os
import shlex
import sys

import click

from tdfkit.mods.layouts import LAYOUTS
from tdfkit.output.atomic import write_atomically
from tdfkit.storage.names import DOCUMENT_FORMS

from ..console import say
from ..review.git import ask, git

_ATTRIBUTE = "diff=tdfkit"


@click.command("git-setup")
@click.option("--shared", is_flag=True, help="Put the patterns in .gitattributes, to be committed.")
@click.option("--remove", is_flag=True, help="Undo the set-up.")
def command(shared: bool, remove: bool) -> None:
    """Make `git diff` show what changed in the game, in this repository.

    `git log -p` and `git show` do so with --ext-diff. `git diff --no-ext-diff` shows the text again.
    """
    if shared:
        path = os.path.join(git("rev-parse", "--show-toplevel"), ".gitattributes")
    else:
        path = git("rev-parse", "--git-path", "info/attributes")
    _edit_attributes(path, remove)
    if remove:
        ask("config", "--local", "--remove-section", "diff.tdfkit")
        say("git diff shows text again.")
        return
    # git runs this through sh, on Windows too. -P keeps the repository's own files off Python's path.
    python = sys.executable.replace(os.sep, "/")
    git(
        "config",
        "--local",
        "diff.tdfkit.command",
        shlex.join([python, "-P", "-m", "tdfkit_cli", "git-diff", "--"]),
    )
    say(f"git diff now shows changes to the game. The patterns are in {path}.")


def _edit_attributes(path: str, remove: bool) -> None:
    """Other lines stay as they are."""
    ours = [f"{pattern} {_ATTRIBUTE}".encode() for pattern in _patterns()]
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


def _patterns() -> list[str]:
    """Attribute patterns heed letter case, so each letter is spelt both ways."""
    names = {f"*{suffix}" for layout in LAYOUTS.values() for suffix in layout.data_suffixes}
    names |= {name for layout in LAYOUTS.values() for name in layout.data_names}
    names |= {name + suffix for name in names for suffix in DOCUMENT_FORMS}
    return ["".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in name) for name in sorted(names)]
