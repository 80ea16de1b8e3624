"""git's own line merge, for what has no fields and sections."""

import os
import shutil
import subprocess
import tempfile

MARKER_SIZE = 7

_LABELS = ("ours", "base", "theirs")
_MOST_COUNTED = 127  # git's exit status counts the conflicts up to here


def markers(size: int) -> tuple[str, str, str]:
    return f"{'<' * size} {_LABELS[0]}", "=" * size, f"{'>' * size} {_LABELS[2]}"


def merge_lines(base: bytes, ours: bytes, theirs: bytes, marker_size: int) -> tuple[bytes, int]:
    """The merged bytes and the number of conflicts. Without git, the whole file is one conflict."""
    if git := shutil.which("git"):
        with tempfile.TemporaryDirectory() as folder:
            for label, data in zip(_LABELS, (ours, base, theirs), strict=True):
                with open(os.path.join(folder, label), "wb") as file:
                    file.write(data)
            command = [git, "merge-file", "--stdout", f"--marker-size={marker_size}", *_LABELS]
            done = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
        if 0 <= done.returncode <= _MOST_COUNTED:
            return done.stdout, done.returncode
    opening, divider, closing = (marker.encode() for marker in markers(marker_size))
    return b"\n".join(
        [opening, ours.removesuffix(b"\n"), divider, theirs.removesuffix(b"\n"), closing, b""]
    ), 1
