import difflib
import json
import random
import re
import tracemalloc

import pytest
import yaml
from ruamel.yaml import YAML

import tdfkit
from documents import MODS, data_files, other_line_ends, plain, text_format, to_form, to_text, without_layout


def dialect_of(mod):
    return {"smd": "spring"}.get(mod, mod.partition("/")[0])


@pytest.mark.parametrize("mod", [*MODS, "smd", "trainz"])
def test_every_file_comes_back_with_either_line_end(corpus, mod):
    dialect = dialect_of(mod)
    paths = data_files(corpus / mod)
    assert paths
    for path in paths:
        original = path.read_bytes()
        for data in (original, other_line_ends(original)):
            for form in ("json", "yaml"):
                assert to_text(to_form(data, form, dialect), form, text_format(dialect)) == data, path
            assert plain(data, dialect) == plain(original, dialect), path


def test_plain_form_is_what_springs_own_parser_returns(corpus):
    count = 0
    for mod in ("xta", "rota", "kernel-panic"):
        for path, expected in json.loads((corpus / f"expected/spring-{mod}.json").read_bytes()).items():
            assert plain((corpus / "spring" / mod / path).read_bytes(), "spring") == expected, path
            count += 1
    assert count == 1928


@pytest.mark.parametrize("mod", [*MODS, "trainz"])
def test_layout_is_small_and_carries_no_meaning(corpus, mod):
    dialect = dialect_of(mod)
    total = layout = 0
    for number, path in enumerate(data_files(corpus / mod)):
        document = to_form(path.read_bytes(), "yaml", dialect)
        bare = without_layout(document)
        total, layout = total + len(document), layout + len(document) - len(bare)
        rebuilt = to_text(bare, to=text_format(dialect), dialect=dialect)
        assert plain(rebuilt, dialect) == plain(path.read_bytes(), dialect), path
        loaded = yaml.load(document, yaml.CSafeLoader)
        if number % 25 == 0 and len(document) < 20_000:  # these two readers are slow
            assert YAML(typ="safe", pure=True).load(document) == yaml.safe_load(document) == loaded, path
    assert layout / total <= (0.10 if dialect == "ta" else 0.25)


def changed_lines(before, after):
    """How many lines were removed, and how many added."""
    steps = difflib.SequenceMatcher(
        None, before.split(b"\n"), after.split(b"\n"), autojunk=False
    ).get_opcodes()
    return tuple(sum(step[at + 1] - step[at] for step in steps if step[0] != "equal") for at in (1, 3))


@pytest.mark.parametrize("mod", MODS)
def test_an_edit_disturbs_no_other_line(corpus, mod):
    dialect, rng = dialect_of(mod), random.Random(mod)
    edits = 0
    for path in rng.sample(data_files(corpus / mod), 100):
        data = path.read_bytes()
        # Lines that hold several fields, or a block comment, have no one line of YAML.
        if (
            len(data) > 8000
            or tdfkit.parse(data, dialect).diagnostics
            or re.search(rb"/\*|[;{][^\n/]*=|;[ \t]*}", data)
        ):
            continue
        lines = to_form(data, "yaml", dialect).split(b"\n")
        fields = [at for at, line in enumerate(lines) if re.match(rb" +\w+: [\w.]", line)]
        for at in rng.sample(fields, min(3, len(fields))):
            indent = lines[at][: -len(lines[at].lstrip())]
            cases = [
                ([lines[at].partition(b":")[0] + b": 12345"], (1, 1)),
                ([indent + b"added: 1", lines[at]], (0, 1)),
                ([indent + b"# added", lines[at]], (0, 1)),
            ]
            if at - 1 in fields or at + 1 in fields:
                cases.append(([], (1, 0)))
            for replacement, expected in cases:
                edited = to_text(b"\n".join(lines[:at] + replacement + lines[at + 1 :]))
                assert changed_lines(data, edited) == expected, (path, lines[at], replacement)
                edits += 1
            if at + 1 in fields and lines[at + 1].startswith(indent) and lines[at + 1][len(indent)] != 32:
                moved = to_text(b"\n".join([*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]))
                assert sorted(moved.split(b"\n")) == sorted(data.split(b"\n")), (path, lines[at])
        comments = [
            at for at, line in enumerate(lines) if line.lstrip().startswith(b"#") and lines.count(line) == 1
        ]
        for at in rng.sample(comments, min(2, len(comments))):
            removed, added = changed_lines(data, to_text(b"\n".join(lines[:at] + lines[at + 1 :])))
            assert removed == 1 >= added, (path, lines[at])  # a comment after a brace shares its line
    assert edits > 100


@pytest.mark.parametrize("mod", MODS)
def test_trees_take_at_most_three_times_the_input(corpus, mod):
    paths = data_files(corpus / mod)
    tracemalloc.start()
    trees = [tdfkit.parse(path.read_bytes(), dialect_of(mod)) for path in paths]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held <= 3 * sum(len(tree.data) for tree in trees)
