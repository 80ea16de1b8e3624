"""Moves the values that most units of a side or a class share into templates named after them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count
from typing import NamedTuple

from ..syntax.codes import COMMENT, DIRECTIVE, EMPTY_LINE, FIELD, RAW, SECTION
from ..syntax.entries import Entry
from ..syntax.numbers import leading_float
from ..syntax.outline import Outline
from ..syntax.outliner import outline
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold

_FEWEST_MEMBERS = 3
_FEWEST_LINES_SAVED = 12  # by a template, for it to be worth its name
_LEAST_AGREEING = 1 / 3  # the share of a template's members that must have a value
_MOST_LACKING = 1 / 4  # the share that may need a $remove for its key
_FEWEST_HEADED = 5  # the units that must have a comment for it to count as a heading rather than a remark
_CLASS_WORDS = {"cnstr": "builder", "constr": "builder", "plant": "factory", "fort": "defence", "vtol": ""}

# The ways to group units, in the order in which their templates apply.
_ALL, _SIDE, _CHASSIS, _ROLE, _CLASS, _SIDE_CLASS, _NAMESAKES = range(7)
# The keys that say what a unit is stand only in the template of that meaning, or in a narrower one.
_FIRST_LEVEL = {"side": _SIDE, "tedclass": _CLASS}


class _Group(NamedTuple):
    level: int
    name: str


class _Unit:
    def __init__(self, info: Entry, pinned: Collection[str]) -> None:
        self.info = info
        entries = [entry for entry in info.children or () if entry.kind in (FIELD, SECTION)]
        uses = Counter(fold(entry.name) for entry in entries)
        self.fields = {fold(entry.name): entry for entry in entries if entry.kind == FIELD}
        # Each value with its comment. A repeat or an odd spelling would be lost in a template.
        self.movable = {
            key: (entry.value, entry.comment)
            for key, entry in self.fields.items()
            if uses[key] == 1 and entry.source is None and key.isidentifier()
            if key != "unitname" and key not in pinned
        }
        self.inherited: dict[str, Entry] = {}
        self.templates: list[_Template] = []

    def groups(self) -> Iterator[_Group]:
        side, unit_class = self._word("side"), self._word("tedclass")
        speed = self.fields.get("maxvelocity")
        is_mobile = speed is not None and leading_float(speed.value) > 0
        chassis = "aircraft" if self._word("canfly") == "1" else "mobile" if is_mobile else "building"
        unit_class = _CLASS_WORDS.get(unit_class, unit_class)
        # A tank needs no "mobile" before it, but "aircraft-builder" and "building-energy" need their chassis.
        full_class = unit_class if chassis == "mobile" else f"{chassis}-{unit_class}".rstrip("-")
        role = "armed" if self._word("weapon1") else "unarmed"
        names = {
            _ALL: "unit",
            _SIDE: side,
            _CHASSIS: chassis,
            _ROLE: "constructor" if self._word("builder") == "1" else f"{role}-{chassis}",
            _CLASS: unit_class and full_class,
            _SIDE_CLASS: side and f"{side}-{full_class or chassis}",
            _NAMESAKES: self._word("name"),
        }
        return (_Group(level, name) for level, name in names.items() if name)

    def inherits_as_is(self, key: str) -> bool:
        given = self.inherited.get(key)
        return given is not None and self.movable.get(key) == (given.value, given.comment)

    def _word(self, key: str) -> str:
        text = fold(self.fields[key].value) if key in self.fields else ""
        return "-".join(re.findall("[a-z0-9]+", text))[:40]


class _Template:
    def __init__(self, name: str, fields: Mapping[str, Entry], members: list[_Unit]) -> None:
        self.name, self.fields = name, fields
        self.headings: dict[str, list[Entry]] = {}  # by the key that each stands above
        # The earlier templates that every member has, in the order in which they apply.
        self.ancestors = [
            each for each in members[0].templates if all(each in unit.templates for unit in members)
        ]

    def section(self) -> Entry:
        section = Entry(SECTION, self.name, "")
        body = [entry for key, field in self.fields.items() for entry in (*self.headings.get(key, ()), field)]
        section.children = [*_extends(self.ancestors), *body]
        return section


def factor_units(
    trees: Mapping[str, Tree], findings: list[Diagnostic]
) -> tuple[Outline | None, dict[str, Outline]]:
    """The document of templates, or None if the units share too little; and each unit's outline, extending them."""
    outlines = {path: outline(tree) for path, tree in trees.items() if tree.ok}
    # A key with an error stays in its file, where the record of the import can excuse it.
    faulty: dict[str, set[int]] = {}
    for finding in findings:
        if finding.severity == "error":
            faulty.setdefault(finding.file, set()).add(finding.line)
    found = [
        _Unit(info, _keys_at(trees[path], faulty[path]) if path in faulty else ())
        for path, each in outlines.items()
        if (info := _info(each))
    ]
    templates = _find_templates(found)
    if not templates:
        return None, outlines
    _leave_out_inherited([unit for unit in found if unit.templates])
    entries = [entry for template in templates for entry in (Entry(EMPTY_LINE, "", ""), template.section())]
    model = next(iter(outlines.values()))
    return Outline(entries[1:], model.rules, model.codec, model.style), outlines


def _keys_at(tree: Tree, lines: set[int]) -> set[str]:
    return {
        field.key for section in tree.root.sections() for field in section.fields() if field.line in lines
    }


def _find_templates(found: list[_Unit]) -> list[_Template]:
    """In the order in which they apply. Each holds what those before it do not give its members already."""
    groups: dict[_Group, list[_Unit]] = {}
    for unit in found:
        for group in unit.groups():
            groups.setdefault(group, []).append(unit)
    # A template would hide the unit of its name from a later $extends.
    taken = {fold(unit.fields["unitname"].value) for unit in found if "unitname" in unit.fields}
    templates = []
    for group, members in sorted(groups.items()):
        if fields := _shared_fields(members, group.level):
            candidates = chain([group.name], (f"{group.name}-{number}" for number in count(2)))
            templates.append(
                _Template(next(name for name in candidates if name not in taken), fields, members)
            )
            taken.add(templates[-1].name)
            for unit in members:
                unit.inherited |= fields
                unit.templates.append(templates[-1])
    return templates


def _info(document: Outline) -> Entry | None:
    """The one [UNITINFO] of a file that could be read to its end."""
    sections = [
        entry for entry in document.entries if entry.kind == SECTION and fold(entry.name) == "unitinfo"
    ]
    entries = [*document.entries, *(child for section in sections for child in section.children or ())]
    return sections[0] if len(sections) == 1 and all(entry.kind != RAW for entry in entries) else None


def _shared_fields(units: list[_Unit], level: int) -> dict[str, Entry]:
    """The usual values of these units, where inheriting them saves lines."""
    values: dict[str, list[tuple[str, str | None]]] = {}
    for unit in units if len(units) >= _FEWEST_MEMBERS else ():
        for key, commented in unit.movable.items():
            values.setdefault(key, []).append(commented)
    shared, total = {}, 0
    for key, written in values.items():
        if level < (_NAMESAKES if key.endswith(("name", "description")) else _FIRST_LEVEL.get(key, _ALL)):
            continue
        (value, comment), agreeing = Counter(written).most_common(1)[0]
        if agreeing < max(2, _LEAST_AGREEING * len(units)):
            continue
        lacking = sum(key not in unit.fields for unit in units)
        saved = agreeing - 1 - sum(unit.inherits_as_is(key) for unit in units)
        if saved > lacking / 2 and lacking <= _MOST_LACKING * len(units):  # one $remove serves several keys
            spellings = Counter(unit.fields[key].name for unit in units if key in unit.fields)
            shared[key] = Entry(FIELD, spellings.most_common(1)[0][0], value)
            shared[key].comment = comment
            total += saved
    return shared if total >= _FEWEST_LINES_SAVED else {}


def _extends(templates: list[_Template]) -> list[Entry]:
    """The directive that applies these templates in this order, naming none that comes with a later one."""
    named = list(templates)
    for template in reversed(templates):
        fewer = [each for each in named if each is not template]
        if list(dict.fromkeys(applied for each in fewer for applied in (*each.ancestors, each))) == templates:
            named = fewer
    return _directive("$extends", [template.name for template in named])


def _directive(name: str, arguments: list[str]) -> list[Entry]:
    entry = Entry(DIRECTIVE, name, " ".join(arguments))
    entry.items = arguments if len(arguments) > 1 else None
    return [entry] if arguments else []


def _leave_out_inherited(units: list[_Unit]) -> None:
    """A heading that many units have, and that now heads nothing, moves to the templates, where it stands once."""
    paragraphs = {unit: _paragraphs(unit.info.children or []) for unit in units}
    uses = Counter(text for each in paragraphs.values() for text in {_text(heading) for heading, _ in each})
    moved = {""}
    for unit in units:
        unwanted = [entry.name for key, entry in unit.inherited.items() if key not in unit.fields]
        kept = [*_extends(unit.templates), *_directive("$remove", unwanted)]
        for heading, body in paragraphs[unit]:
            own = [
                entry for entry in body if entry.kind != FIELD or not unit.inherits_as_is(fold(entry.name))
            ]
            keys = [fold(entry.name) for entry in body if entry.kind == FIELD]
            if (
                keys
                and all(entry.kind == EMPTY_LINE for entry in own)
                and uses[_text(heading)] >= _FEWEST_HEADED
            ):
                if _text(heading) not in moved:
                    moved.add(_text(heading))
                    holder = next(each for each in reversed(unit.templates) if keys[0] in each.fields)
                    holder.headings.setdefault(keys[0], []).extend(heading)
                continue
            for entry in (*heading, *own):
                if entry.kind != EMPTY_LINE or kept[-1].kind not in (EMPTY_LINE, DIRECTIVE):
                    kept.append(entry)
        unit.info.children = kept


def _paragraphs(entries: list[Entry]) -> list[tuple[list[Entry], list[Entry]]]:
    """Each run of comment lines, with the entries from there to the next."""
    paragraphs: list[tuple[list[Entry], list[Entry]]] = [([], [])]
    for entry in entries:
        if entry.kind == COMMENT and paragraphs[-1][1]:
            paragraphs.append(([], []))
        paragraphs[-1][entry.kind != COMMENT].append(entry)
    return paragraphs


def _text(comments: list[Entry]) -> str:
    return "".join(f"{entry.value}\n" for entry in comments)
