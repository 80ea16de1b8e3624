"""The quick readers give what the general ones give, or leave the document to them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdfkit
from documents import to_form, well_formed
from tdfkit.formats import documents
from tdfkit.formats.authored import NotSimple
from tdfkit.formats.header import Choices
from tdfkit.formats.yaml_lines import LineReader
from tdfkit.formats.yaml_reader import read_by_events
from tdfkit.operations.convert import convert_document
from tdfkit.storage.limits import Limits
from tdfkit.text.origins import DecodedOrigin

KEYS = ["a", "b", "C", "d~2", "$x", "$raw", '"q k"', "e f", "é", "1", "<<", "g:h", "i ", "#c", "", "- j"]
VALUES = [
    "",
    "",
    "",
    "1",
    "-2",
    ".5",
    "x y ",
    "true",
    "{}",
    '"a\\tb\\""',
    '""',
    "a:b",
    "a: b",
    "a:",
    "x#y",
    "<k>",
    "5;",
    "[1]",
    "'s'",
    "\t",
    "-",
]
ENDS = ["", "", "", " #c", "  # c\td", "#c", " ", "\n", "\n   ", "\n # c", "\n    # c\n"]
lines = st.tuples(
    st.sampled_from(["", "", "  ", "  ", "    ", " "]),
    st.sampled_from(KEYS),
    st.sampled_from([": ", ": ", ":", ":  "]),
    st.sampled_from(VALUES),
    st.sampled_from(ENDS),
).map("".join)
texts = st.lists(lines, max_size=5).map("\n".join) | well_formed.map(
    lambda data: to_form(data, "yaml").decode()
)
ATTRIBUTES = ["kind", "name", "value", "quoted", "comment", "repeat", "shape", "open_shape", "close_shape"]
ATTRIBUTES += ["source", "span", "key_span", "value_span"]


def described(entries):
    return entries and [
        ([getattr(entry, name) for name in ATTRIBUTES], described(entry.children)) for entry in entries
    ]


def check_yaml_readers(text):
    origin, choices = DecodedOrigin("f", text, text.encode()), Choices("spring")
    try:
        reader = LineReader(origin, choices)
        entries = [entry for batch in iter(lambda: reader.batch(1), []) for entry in batch]
    except (NotSimple, tdfkit.InputError):
        return False
    general = read_by_events(origin, choices)
    assert described(entries) == described(general.entries)
    assert sorted(reader.outline.warnings) == sorted(general.warnings)
    assert (reader.outline.style.settings(), reader.outline.layout.span) == (
        general.style.settings(),
        general.layout.span,
    )
    return True


@settings(max_examples=1000)
@given(texts)
def test_the_line_reader_agrees_with_libyaml(text):
    check_yaml_readers(text)


def test_what_tdfkit_writes_is_read_by_line():
    assert check_yaml_readers(to_form(b"//c\n[A]{x = 1; //d\n[E]{}\n\n}\ny=010;", "yaml").decode())


@pytest.mark.parametrize("form", ["json", "yaml"])
def test_a_large_document_is_read_in_batches_with_the_same_result(form, monkeypatch):
    weapon = b"/* gun\n   %d */\n[G%d]\n{\n\tname = a/b;\n\t[DAMAGE] {d=1;}\n\n}\n\n"
    data = b"".join(weapon % (n, n) for n in range(5000)) + b"[Z]{x=1;x=2;}"
    document = to_form(data, form)
    whole = documents.read_document(document, form)
    monkeypatch.setattr(documents, "print_outline", None)
    result = convert_document(document, "tdf", form)
    assert (result.document, result.diagnostics) == (data, whole.diagnostics)


def test_whatever_is_written_within_a_limit_is_read_within_it():
    data = b"[A]\n{\n" + b"".join(b"\tk%d=1;\n" % n for n in range(100)) + b"}\n"
    limits = Limits(file_bytes=len(data))
    for form in ("json", "yaml"):
        document = convert_document(data, form, limits=limits).document
        assert convert_document(document, "tdf", form, limits=limits).document == data
    with pytest.raises(tdfkit.LimitError, match="could not be read back"):
        convert_document(b"\n" * len(data), "json", limits=limits)
