import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl+C ignored, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("TDFKIT_CORPUS"):
        pytest.skip("TDFKIT_CORPUS does not name the unpacked corpus of real mods")
    return Path(os.environ["TDFKIT_CORPUS"])


@pytest.fixture(scope="session")
def games(corpus):
    return corpus / "games"


@pytest.fixture(scope="session")
def cases():
    """Small mods, each with one trap. A test that changes one works on a copy."""
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["TDFKIT_CACHE"] = str(tmp_path_factory.mktemp("cache"))
