"""Fuzz templates with atheris: python tests/fuzz/fuzz_templates.py -max_total_time=300

The first byte picks the dialect and how the rest is read: as choices that write a well-formed project, which
reaches deep into inheritance, or as the text of its files.
"""

import sys

import atheris

with atheris.instrument_imports(include=["tdfkit"]):
    from tdfkit.authoring.compiled import CompiledProject
    from tdfkit.mods.assembly import assemble
    from tdfkit.mods.config import Config
    from tdfkit.mods.sources import OpenedSource
    from tdfkit.operations.projects import assemble_project, compile_project
    from tdfkit.storage.files import Document, View
    from tdfkit.storage.limits import Budget, Limits
    from tdfkit.syntax.dialects import DIALECT_NAMES
    from tdfkit.syntax.parser import parse
    from tdfkit.text.errors import InputError

PATHS = (
    "templates/t.yaml",
    "units/a.fbi.yaml",
    "units/b.fbi.yaml",
    "weapons/w.tdf.yaml",
    "c/config.txt.yaml",
    "gamedata/sidedata.tdf.yaml",
    "gamedata/x.tdf.yaml",
)
BASE = {
    "weapons/base.tdf": b"[c]{ID=1;[DAMAGE]{a=2;}}[u]{ID=2;}",
    "gamedata/sidedata.tdf": b"[SIDE0]{}[CANBUILD]{[b]{canbuild1=a;}}",
    "gamedata/moveinfo.tdf": b"[CLASS0]{Name=t;}[CLASS1]{Name=u;}",
}
NAMES = ("a", "b", "c", "t", "u", "UNITINFO", "DAMAGE", "a~2", "UnitName", "Category", "MaxDamage", "$$x")
NAMES += ("CANBUILD", "canbuild1", "CLASS0", "Name")
DIRECTIVES = ("$extends", "$extends", "$extends", "$remove", "$add", "$scale", "$raw", "$other")
VALUES = (
    *NAMES,
    "1",
    "-0.5",
    "1e99",
    "a b",
    "''",
    "[a, t]",
    "[]",
    "{}",
    "a/DAMAGE",
    "t/",
    "../x",
    "x;y",
    "~",
)


def body(choices, depth):
    lines, used = [], set()
    for _ in range(choices.ConsumeIntInRange(0, 4)):
        form = choices.ConsumeIntInRange(0, 7)
        key = choices.PickValueInList(list(DIRECTIVES if form < 2 else NAMES))
        if key in used:
            continue
        used.add(key)
        if form > 3 and depth < 4:
            inner = body(choices, depth + 1)
            lines += [f"{key}:" if inner else f"{key}: {{}}", *(f"  {line}" for line in inner)]
        else:
            lines += ["# note"] * (form == 3) + [f"{key}: {choices.PickValueInList(list(VALUES))}"]
    return lines


def in_memory(texts):
    return View({path: (Document(path, text, Limits()), path) for path, text in texts.items()}, Limits())


def compile_texts(texts, dialect):
    def reading(files):
        return (
            OpenedSource(in_memory(files), "fuzz", Budget(Limits())),
            Config(),
            dialect,
            None,
            Budget(Limits()),
        )

    draft = assemble_project(*reading(dict(zip(PATHS, texts, strict=False))), None)
    return compile_project(draft.replace(base=assemble(*reading(BASE))))


def test_one(data):
    if not data:
        return
    dialect = DIALECT_NAMES[data[0] % 4]
    if data[0] & 12:
        choices = atheris.FuzzedDataProvider(data[1:])
        texts = ["\n".join(body(choices, 0)).encode() for _ in PATHS]
    else:
        texts = data[1:].split(b"\0")
    try:
        mod = compile_texts(texts, dialect)
    except InputError:
        return
    project = mod.container
    assert isinstance(project, CompiledProject)
    assert all(error.file in PATHS and error.line for error in project.errors), project.errors
    for path in project.paths:
        tree = mod.tree(path)
        if not tree.ok:
            assert project.errors or any(b"$raw" in text for text in texts), texts
        else:
            assert parse(project.read(path), dialect, encoding=tree.encoding).node_count == tree.node_count


if __name__ == "__main__":
    atheris.Setup(sys.argv, test_one)
    atheris.Fuzz()
