"""Runs git in the current repository, and finds what a pull request would change."""

import os
import subprocess
from typing import NamedTuple

from tdfkit import Diagnostic, UsageError
from tdfkit.operations.messages import excerpt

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


class Merge(NamedTuple):
    """What a pull request changes."""

    before: str  # the target's last commit, or the merge base if the two do not merge
    after: str  # the merged tree, or else `head`
    head: str
    warnings: list[Diagnostic]


def merge(remote: str, target: str, head: str, earlier_tip: str | None = None) -> Merge:
    """Merge `head` into the remote's branch `target`, without touching the checkout or any branch.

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
        try:
            git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *depth, remote, *wanted)
        except UsageError as error:
            copies = (f"refs/remotes/{remote}/{target}", f"refs/heads/{target}", earlier_tip or _TARGET)
            tip = next(filter(None, map(_commit, copies)), None)
            if not (tip and known and (merged := _merged(tip, known, earlier_tip))):
                raise
            message = f"{excerpt(target)} is taken as it is here, since {error.diagnostics[0].message}"
            return merged._replace(warnings=[Diagnostic("not-fetched", "warning", message), *merged.warnings])
        last = known or git("rev-parse", "--verify", f"{head}^{{commit}}")
        if merged := _merged(git("rev-parse", _TARGET), last, earlier_tip):
            return merged
    raise _fault(f"{excerpt(head)} and the branch {excerpt(target)} have no commit in common")


def _merged(tip: str, head: str, earlier_tip: str | None) -> Merge | None:
    """None if the history at hand does not show where the two parted."""
    base = _sure_base(tip, head)
    if base == head and earlier_tip:
        tip, base = earlier_tip, _sure_base(earlier_tip, head)
    if not base:
        return None
    if base in (tip, head):
        return Merge(base, head, head, [])
    done = _run(("merge-tree", "--write-tree", tip, head))
    if not done.returncode:
        return Merge(tip, done.stdout.decode().strip(), head, [])
    reason = "it conflicts with its target" if done.stdout else "git could not merge it (that takes git 2.38)"
    message = f"the pull request is compared with the commit at which it began, since {reason}"
    return Merge(base, head, head, [Diagnostic("not-merged", "warning", message)])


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
        return subprocess.run(
            ["git", *arguments],
            capture_output=True,
            stdin=subprocess.DEVNULL,
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
        )
    except FileNotFoundError:
        raise _fault("git is not installed") from None


def _fault(message: str) -> UsageError:
    return UsageError(Diagnostic("git-failed", "error", message))
