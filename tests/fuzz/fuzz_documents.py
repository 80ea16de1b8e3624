"""Fuzzes one reader of documents: text always comes back, and JSON or YAML converts or is refused.

    python tests/fuzz/fuzz_documents.py tdf|acs|yaml|json SEED_FOLDER -max_total_time=300

Coverage is measured only in Python, so point PYTHONPATH at a copy of tdfkit without its compiled modules.
"""

import sys

import atheris

with atheris.instrument_imports(include=["tdfkit"]):
    from tdfkit.formats import yaml_reader  # noqa: F401 - imported on demand otherwise
    from tdfkit.formats.documents import read_document, write_document
    from tdfkit.text.errors import InputError


def check_tree(tree):
    assert tree.ok == all(found.severity != "error" for found in tree.diagnostics)
    write_document(tree, "json", plain=True)
    for form in ("json", "yaml"):
        assert read_document(write_document(tree, form), form).data == tree.data, form


def text_reader(*dialects):
    def check(data):
        for dialect in dialects:
            check_tree(read_document(data, "tdf", dialect=dialect))

    return check


def document_reader(form):
    def check(data):
        try:
            tree = read_document(data, form)
        except InputError:
            return
        assert tree.ok or b"raw" in data or b"\\" in data
        check_tree(tree)

    return check


TARGETS = {
    "tdf": text_reader("ta", "spring"),
    "acs": text_reader("trainz"),
    "yaml": document_reader("yaml"),
    "json": document_reader("json"),
}

if __name__ == "__main__":
    target = TARGETS[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
