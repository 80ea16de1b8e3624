"""What the tests of the tree and of its formats share."""

import json

from hypothesis import strategies as st

import tdfkit

DIALECTS = ("ta", "spring", "trainz")
MODS = ("ta/retail", "ta/mayhem", "ta/redux", "spring/xta", "spring/rota", "spring/kernel-panic")

_TOKENS = (
    *rb"""[ ] { } = ; " // /* */ / * # _ + ^ | a A b $raw ~2 << 010 true null <kuid:1:2> <kuid:x> \x85""".split(),
    *(b" ", b"  ", b"\t", b"\n", b"\n", b"\r\n", b"\r\n", b"\r", b"\x0c", b"\0", b"\x1a", b"1,\t2", b": "),
    *(b"\x85", b"\x81", b"\xef\xbb\xbf", b"\xc3\xa9", b"\xe2\x80\xa8", b"\xa0", b"\xe3\x80\x80", b"\xff"),
    *(b"a=1;", b"b = x y;", b"[S]{", b"[s]\n{\n", b"}\n", b"// c\n", b"/* c */"),
    *(b'k "v"\n', b"n 5\n", b"t\n{\n"),
)
soups = st.lists(st.sampled_from(_TOKENS), max_size=24).map(b"".join)

_trivia = st.lists(
    st.sampled_from(
        (b" ", b"\t", b"\n", b"\n", b"\r\n", b"//x\n", b"// y \r\n", b"/*z*/", b"/* 1\n\n 2 */", b"///*\n")
    ),
    max_size=4,
).map(b"".join)
_names = st.sampled_from((b"a", b"A", b"b", b"c~2", b"$d", b"0", b"no"))
_values = st.sampled_from(
    (b"", b"1", b"010", b"x y", b" z ", b'"q"', b"5/* 4 */", b"true", b"\xfc", b"a: #b")
)
_fields = st.tuples(_trivia, _names, st.sampled_from((b"=", b" = ")), _values, st.just(b";")).map(b"".join)


def _sections(bodies):
    parts = (
        _trivia,
        st.just(b"["),
        _names,
        st.just(b"]"),
        _trivia,
        st.just(b"{"),
        bodies,
        _trivia,
        st.just(b"}"),
    )
    return st.lists(_fields | st.tuples(*parts).map(b"".join), max_size=4).map(b"".join)


well_formed = st.tuples(st.recursive(_fields, _sections, max_leaves=8), _trivia).map(b"".join)


def ignore(_):
    pass


def to_form(data, form, dialect="ta", **options):
    return tdfkit.convert(data, to=form, dialect=dialect, lenient=True, on_warning=ignore, **options)


def to_text(document, form="yaml", to="tdf", **options):
    document = document.encode() if isinstance(document, str) else document
    return tdfkit.convert(document, source=form, to=to, on_warning=ignore, **options)


def text_format(dialect):
    return "acs" if dialect == "trainz" else "tdf"


def plain(data, dialect="ta"):
    return json.loads(to_form(data, "json", dialect, plain=True))


def without_layout(document):
    return document[: document.rindex(b"\n$layout:") + 1] if b"\n$layout:" in document else b""


def problems(data, dialect="ta"):
    return [(found.code, found.severity, found.line) for found in tdfkit.parse(data, dialect).diagnostics]


def data_files(folder):
    endings = (".tdf", ".fbi", ".ota", ".gui", ".smd", ".txt")
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in endings)


def other_line_ends(data):
    return data.replace(b"\r\n", b"\n") if b"\r\n" in data else data.replace(b"\n", b"\r\n")
