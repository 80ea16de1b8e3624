"""On a test service's PYTHONPATH, so that a test can change its processes from within."""

import builtins
import os
import signal
import socket
import sys
from contextlib import suppress


def stop_if_asked():
    """Stops a job before it has done anything, which no signal from outside could."""
    with suppress(FileNotFoundError):
        os.remove(os.environ["PAUSE_REQUEST"])
        os.kill(os.getpid(), signal.SIGSTOP)


def import_as_on_windows(name, scope=None, *rest, real_import=builtins.__import__, **options):
    """Only the service is refused: libraries see that this is Linux, and rightly use these."""
    is_ours = (scope or {}).get("__name__", "").startswith("tdfkit_")
    if is_ours and name.partition(".")[0] in ("fcntl", "grp", "gunicorn", "pwd", "resource", "termios"):
        raise ModuleNotFoundError(name)
    return real_import(name, scope, *rest, **options)


if sys.orig_argv[-1] == "tdfkit_api.jobs.runner":
    os.register_at_fork(after_in_child=stop_if_asked)

if os.environ.get("TDFKIT_TEST_LIKE_WINDOWS"):
    del os.fork, os.nice, os.pread, signal.alarm, socket.AF_UNIX, socket.send_fds, socket.recv_fds
    builtins.__import__ = import_as_on_windows
