"""Fuzzes the HPI reader: any input is read in full or refused with an InputError.

    python tests/fuzz/fuzz_hpi.py SEED_FOLDER -max_total_time=300

Coverage is measured only in Python, so point PYTHONPATH at a copy of tdfkit without its compiled modules.
"""

import io
import sys

import atheris

with atheris.instrument_imports(include=["tdfkit"]):
    from tdfkit.storage.archives.hpi import Reader
    from tdfkit.storage.limits import Budget, Limits
    from tdfkit.text.errors import InputError

LIMITS = Limits(unpacked_bytes=1 << 20, members=200, file_bytes=1 << 18)


def read_all(data):
    try:
        archive = Reader(io.BytesIO(data), "fuzz.hpi", Budget(LIMITS))
        for path in archive.paths:
            assert not path.startswith("/")
            assert ".." not in path.split("/")
            assert len(archive.read(path)) == archive.size(path)
    except InputError:
        pass


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_all)
    atheris.Fuzz()
