from contextlib import ExitStack
from itertools import count

import pytest

from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod


@pytest.fixture
def write_mod(tmp_path):
    """Writes {path: text or bytes} into a new folder."""
    numbers = count()

    def write(files):
        folder = tmp_path / f"mod{next(numbers)}"
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode("cp1252"))
        return folder

    return write


@pytest.fixture
def load(write_mod):
    with ExitStack() as stack:

        def load(files, dialect="ta", base=None, **options):
            opened = open_mod(write_mod(files), dialect=dialect, base=base and write_mod(base))
            return load_game(stack.enter_context(opened), **options)

        yield load


@pytest.fixture
def units():
    """Unit files from NAME="keys" arguments."""
    return lambda **keys: {f"units/{n}.fbi": f"[UNITINFO]{{UnitName={n};{k}}}" for n, k in keys.items()}
