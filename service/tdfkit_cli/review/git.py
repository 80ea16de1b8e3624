"""Runs git in the current repository, and finds where a pull request branched off."""

import os
import subprocess

from tdfkit.text.diagnostics import Diagnostic, excerpt
from tdfkit.text.errors import UsageError

_DEPTHS = (32, 256, 2048, 2**31 - 1)  # to git, the last means all of it
_TARGET = "refs/tdfkit/target"


def git(*arguments: str) -> str:
    """What a command prints. UsageError if it fails."""
    done = _run(arguments)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["it failed"]
        raise _fault(f"git {arguments[0]}: {lines[0].removeprefix('fatal: ')}")
    return os.fsdecode(done.stdout).strip()


def ask(*arguments: str) -> str | None:
    """What a command prints, or None if it fails."""
    done = _run(arguments)
    return None if done.returncode else os.fsdecode(done.stdout).strip()


def merge_base(remote: str, target: str, head: str, earlier_tip: str | None = None) -> tuple[str, str]:
    """The commit at which `head` left the remote's branch `target`, and `head` as a commit.

    A shallow checkout is deepened as far as needed. `earlier_tip` stands in for a branch that has since
    merged `head`.
    """
    for name in (remote, target, head, earlier_tip or ""):
        if name.startswith("-"):
            raise _fault(f"{excerpt(name)} is not a name that git takes")
    known = _commit(head)
    wanted = [f"+refs/heads/{target}:{_TARGET}"]
    shallow = git("rev-parse", "--is-shallow-repository") == "true"
    if shallow or not known:
        wanted.append(known or head)
    for depth in [[f"--depth={depth}"] for depth in _DEPTHS] if shallow else [[]]:
        git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *depth, remote, *wanted)
        tip = known or git("rev-parse", "--verify", f"{head}^{{commit}}")
        base = _sure_base(_TARGET, tip)
        if base == tip and earlier_tip:
            base = _sure_base(earlier_tip, tip)
        if base:
            return base, tip
    raise _fault(f"{excerpt(head)} and the branch {excerpt(target)} have no commit in common")


def source_at(commit: str, folder: str) -> str | None:
    """The MOD for a folder, from the top of the repository, in a commit; None if it is not there."""
    if not folder:
        return f"git:{commit}"
    return f"git:{commit}:{folder}" if ask("cat-file", "-t", f"{commit}:{folder}") else None


def empty_source() -> str:
    return "git:" + git("hash-object", "-t", "tree", "--stdin")


def _sure_base(one: str, other: str) -> str | None:
    """The merge base, unless history is cut off where a later one might lie."""
    base = ask("merge-base", one, other)
    cut_off = base and git("rev-list", "--max-parents=0", one, other, f"^{base}").split()
    if cut_off and os.path.exists(listed := git("rev-parse", "--git-path", "shallow")):
        with open(listed, encoding="ascii") as file:
            return base if set(cut_off).isdisjoint(file.read().split()) else None
    return base


def _commit(name: str) -> str | None:
    return ask("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")


def _run(arguments: tuple[str, ...]) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], capture_output=True, stdin=subprocess.DEVNULL)
    except FileNotFoundError:
        raise _fault("git is not installed") from None


def _fault(message: str) -> UsageError:
    return UsageError(Diagnostic("git-failed", "error", message))
