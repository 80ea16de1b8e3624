import pytest

from editing.mods import KINGDOMS, SPRING, TA, TRAINZ, example_project, write


@pytest.fixture
def mod(tmp_path):
    return write(tmp_path / "mod", TA)


@pytest.fixture(scope="session")
def shared_mod(tmp_path_factory):
    """For tests that write nothing."""
    return write(tmp_path_factory.mktemp("mod"), TA)


@pytest.fixture
def project(tmp_path):
    return example_project(tmp_path)


@pytest.fixture
def spring(tmp_path):
    return write(tmp_path / "spring", SPRING)


@pytest.fixture
def kingdoms(tmp_path):
    return write(tmp_path / "kingdoms", KINGDOMS)


@pytest.fixture
def trainz(tmp_path):
    return write(tmp_path / "trainz", TRAINZ)
