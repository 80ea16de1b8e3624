from contextlib import ExitStack
from itertools import count

import pytest

from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod


@pytest.fixture
def write_mod(tmp_path):
    """Writes {path: text or bytes} into a new folder, as a Spring mod."""
    numbers = count()

    def write(files):
        folder = tmp_path / f"mod{next(numbers)}"
        for path, content in ({"modinfo.lua": "return {}"} | files).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return write


@pytest.fixture
def load(write_mod):
    """The game of some files, or of a folder."""
    with ExitStack() as stack:

        def load(source, twin=None, **options):
            folder = write_mod(source) if isinstance(source, dict) else source
            return load_game(stack.enter_context(open_mod(folder, **options)), twin=twin)

        yield load
