from itertools import count

import pytest

from tdfkit.operations.lint import lint

COPYRIGHT = "Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;"


@pytest.fixture
def write(tmp_path):
    """Writes {path: text or bytes} into a new folder."""
    numbers = count()

    def write(files):
        folder = tmp_path / f"mod{next(numbers)}"
        folder.mkdir()
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else content.replace("(c)", COPYRIGHT).encode()
            (folder / path).write_bytes(data)
        return folder

    return write


@pytest.fixture
def check(write):
    """Lints files, in which (c) stands for the Copyright line."""

    def check(files, dialect="ta", base=None, **options):
        own = {path: content for path, content in files.items() if path != "base"}
        base = base or files.get("base")
        return lint(write(own), dialect=dialect, base=base and write(base), **options)

    return check
