"""On a test service's PYTHONPATH. Stops a job before it has done anything, which no signal from outside could."""

import os
import signal
import sys
from contextlib import suppress


def stop_if_asked():
    with suppress(FileNotFoundError):
        os.remove(os.environ["PAUSE_REQUEST"])
        os.kill(os.getpid(), signal.SIGSTOP)


if sys.orig_argv[-1] == "tdfkit_api.jobs.runner":
    os.register_at_fork(after_in_child=stop_if_asked)
