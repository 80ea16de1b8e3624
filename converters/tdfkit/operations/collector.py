"""Keeps Python's cycle collector from making large jobs slower than linear."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def collector_paused(job: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """What a job builds lasts until it ends, so walking it again and again, a third of the time, frees nothing."""

    @wraps(job)
    def paused(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        if not gc.isenabled():  # whoever paused it, perhaps in another thread, resumes it
            return job(*arguments, **options)
        gc.disable()
        try:
            return job(*arguments, **options)
        finally:
            gc.enable()

    return paused
