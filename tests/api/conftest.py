from contextlib import ExitStack
from itertools import count

import pytest

from api.harness import serving


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """`tdfkit serve` with its defaults."""
    with serving(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture
def start(tmp_path):
    """Starts a service of the test's own, with these settings."""
    numbers = count()
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(serving(tmp_path / str(next(numbers)), **settings))
