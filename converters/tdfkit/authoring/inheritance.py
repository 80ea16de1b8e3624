"""Follows `$extends`, `$remove` and the operators, until only fields, sections and comments are left.

A section is its ancestors' bodies, then its own, laid over each other in order. Entries are shared between
documents, so none is ever changed.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..syntax.codes import DIRECTIVE, FIELD, MAX_DEPTH, MAX_NOTES, SECTION
from ..syntax.entries import Entry
from ..syntax.names import real_name, repeat_number
from ..syntax.rules import Rules
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError, LimitError
from ..text.suggestions import did_you_mean
from .operators import arguments, derive, list_hint
from .parents import Parent, Parents, child_section
from .section_operators import Made, directive_of, edit_build_list, list_number, list_operator, scale_section
from .steps import Step

MAX_CHAIN = 32  # of parents, each extending the next
# In characters of names and values, plus a cost each time that an entry or a section is handled.
MAX_FILE_EXPANSION = 64_000_000
MAX_PROJECT_EXPANSION = 256_000_000
ENTRY_COST = 40
SECTION_COST = 400

_DIRECTIVES = ("$extends", "$remove", "$add", "$scale")
_MOST_HINTS = 50

Key = tuple[bool, str, int]  # whether it is a section, the folded name, and the N of name~N


class _Layer(NamedTuple):
    body: Entry
    label: str = ""
    blame: Entry | None = None  # where faults are reported, for a body that the project does not hold
    base_parent: Parent | None = None  # the definition of the base whose whole body this is


class Inheritance:
    """Expands the documents of one project."""

    def __init__(self, parents: Parents, rules: Rules) -> None:
        self.steps: dict[Entry, Step] = {}
        self.base_parents: dict[Entry, list[Parent]] = {}  # of each expanded section that has any
        self._spent = 0
        self._stacks: dict[tuple[object, ...], tuple[dict[Key, Entry], int]] = {}
        self._parents = parents
        self._rules = rules
        self._ancestors: dict[Entry, list[_Layer]] = {}
        self._resolved: dict[Entry, tuple[Entry, list[Diagnostic]]] = {}
        self._chain_above: dict[Entry, int] = {}
        self._following: list[tuple[Entry, str]] = []
        self._open: set[Entry] = set()
        self._errors: list[Diagnostic] = []
        self._allowance = self._hints = self._depth = 0

    @property
    def is_exhausted(self) -> bool:
        """Whether the limit on the whole project is passed, so that no other file can be expanded."""
        return self._spent > MAX_PROJECT_EXPANSION

    def expand(self, document: Entry) -> tuple[list[Entry], list[Diagnostic]]:
        """The document's entries, as far as they can be made, and every error met on the way."""
        self._begin()
        return self._merge(_Layer(document), []), self._errors

    def check(self, template: Entry) -> list[Diagnostic]:
        """The errors that a template has whether or not it is used."""
        self._begin()
        pending = [template]
        while pending:
            section = pending.pop()
            self._spend(section, ENTRY_COST * len(section.children or ()))
            self._ancestors_of(section)
            for entry in section.children or ():
                if entry.kind == SECTION:
                    pending.append(entry)
                elif entry.kind == DIRECTIVE and entry.name not in _DIRECTIVES:
                    self._refuse_directive(entry)
        return self._errors

    def _begin(self) -> None:
        self._errors, self._open, self._depth = [], set(), 0
        self._allowance = min(self._spent + MAX_FILE_EXPANSION, MAX_PROJECT_EXPANSION)

    def _spend(self, entry: Entry, cost: int) -> None:
        self._spent += cost
        if self._spent > self._allowance:
            whole = self._allowance == MAX_PROJECT_EXPANSION
            limit = f"{MAX_PROJECT_EXPANSION if whole else MAX_FILE_EXPANSION:,} characters"
            message = f"templates expand to more than {limit} in {'the project' if whole else 'one file'}"
            raise LimitError(entry.error("template-expansion", message))

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except LimitError:
            raise
        except InputError as error:
            self._note(*error.diagnostics)

    def _note(self, *errors: Diagnostic) -> None:
        self._errors += errors[: max(0, MAX_NOTES - len(self._errors))]

    # Which bodies make up a section

    def _ancestors_of(self, section: Entry) -> list[_Layer]:
        """Parents from left to right, each after its own parents. One that is reached twice counts once."""
        if section in self._ancestors:
            return self._ancestors[section]
        layers: dict[Entry, _Layer] = {}
        faults = len(self._errors)
        for directive in section.children or ():
            if directive.kind == DIRECTIVE and directive.name == "$extends":
                with self._noting_errors():
                    for name in arguments(directive):
                        with self._noting_errors():
                            for layer in self._follow(name, directive, section):
                                layers.setdefault(layer.body, layer)
        if len(self._errors) == faults < MAX_NOTES:
            self._ancestors[section] = list(layers.values())
        return list(layers.values())

    def _follow(self, name: str, directive: Entry, section: Entry) -> list[_Layer]:
        self._spend(directive, 4 * ENTRY_COST + len(name))
        parent, inner = self._parents.find(name, directive, section), []
        if parent is None and "/" in name:
            first, *inner = name.split("/")
            parent = self._parents.find(first, directive, section)
        if parent is None:
            raise self._parents.unknown(name, directive)
        bodies = [body for body, _ in self._following]
        if parent.body in bodies:
            circle = [name for _, name in self._following[bodies.index(parent.body) :]]
            message = f"these extend each other in a circle: {' -> '.join([*circle, parent.name])}"
            raise InputError(directive.error("extends-cycle", message))
        self._count_chain(directive, [*bodies, section], parent.body)
        self._following.append((parent.body, parent.name))
        try:
            if parent.kind != "template" or inner:
                body = self._part(parent, inner, directive, section)
                layers = [_Layer(body, parent.label)]
                if parent.in_base:
                    layers = [_Layer(body, parent.label, directive, None if inner else parent)]
            else:
                layers = [*self._ancestors_of(parent.body), _Layer(parent.body, parent.label)]
        finally:
            self._following.pop()
        self._count_chain(directive, [*bodies, section], parent.body)
        self._spend(directive, ENTRY_COST * len(layers))
        return layers

    def _count_chain(self, directive: Entry, heirs: list[Entry], parent: Entry) -> None:
        """Lengths are kept, since a parent that is resolved already is not followed again."""
        length = 1 + self._chain_above.get(parent, 0)
        for heir in heirs[-2:]:
            self._chain_above[heir] = max(length, self._chain_above.get(heir, 0))
        if len(self._following) + length > MAX_CHAIN:
            raise LimitError(directive.error("too-deep", f"a chain of parents is longer than {MAX_CHAIN}"))

    def _part(self, parent: Parent, inner: list[str], directive: Entry, section: Entry) -> Entry:
        """The finished definition, or the section of it that is asked for."""
        whole = self._finished(parent)
        main = child_section(whole, "unitinfo") if parent.kind == "unit" and section.name else None
        if not inner:
            return main or whole
        body = main if main and not child_section(whole, inner[0]) else whole
        for name in inner:
            found = child_section(body, name)
            if found is None:
                hint = self._hint(name, [e.name for e in body.children or () if e.kind == SECTION])
                message = f"the {parent.label} has no section {excerpt(name)}"
                raise InputError(directive.error("unknown-parent", message, hint))
            body = found
        return body

    def _finished(self, parent: Parent) -> Entry:
        if parent.in_base:
            return parent.body
        if parent.body not in self._resolved:
            faults, whole = len(self._errors), parent.body.copy()
            outer, self._open = self._open, set()
            whole.children = self._merge(_Layer(parent.body, parent.label), [])
            self._open = outer
            self._resolved[parent.body] = whole, self._errors[faults:]
        whole, errors = self._resolved[parent.body]
        self._note(*errors)
        return whole

    # Laying them over each other

    def _merge(self, layer: _Layer, inherited: list[Entry]) -> list[Entry]:
        section = layer.body
        if section in self._open:
            self._note(section.error("extends-cycle", f"{excerpt(section.name)} extends what holds it"))
            return []
        if self._depth > MAX_DEPTH:
            raise LimitError(section.error("too-deep", f"sections are nested more than {MAX_DEPTH} deep"))
        self._open.add(section)
        self._depth += 1
        self._spend(section, SECTION_COST + ENTRY_COST * len(inherited))
        faults = len(self._errors)
        comments: dict[Key | None, list[Entry]] = {}
        ancestors = self._ancestors_of(section)
        # With a parent missing, whatever relies on it would fail too, and hide the cause.
        is_sound = len(self._errors) == faults
        body = self._stack(section, ancestors, inherited, is_sound)
        self._lay(layer, body, comments, is_sound)
        self._open.discard(section)
        self._depth -= 1
        if not comments:
            return list(body.values())
        merged = [part for key, entry in body.items() for part in (*comments.get(key, ()), entry)]
        return merged + comments.get(None, [])

    def _stack(
        self, section: Entry, ancestors: list[_Layer], inherited: list[Entry], is_sound: bool
    ) -> dict[Key, Entry]:
        """What a section inherits. Hundreds of units may have the same parents, so the result is kept."""
        key = (self._depth, *ancestors) if ancestors and is_sound and not inherited else ()
        if key in self._stacks:
            body, cost = self._stacks[key]
            self._spend(section, cost)
            return dict(body)
        faults, spent = len(self._errors), self._spent
        body = {self._key(entry): entry for entry in inherited}
        for above in ancestors:
            self._lay(above, body, {}, is_sound)
        if key and len(self._errors) == faults < MAX_NOTES:
            self._stacks[key] = dict(body), self._spent - spent
        return body

    def _key(self, entry: Entry) -> Key:
        return entry.kind != FIELD and not self._rules.one_namespace, fold(entry.name), entry.repeat or 1

    def _lay(
        self,
        layer: _Layer,
        body: dict[Key, Entry],
        comments: dict[Key | None, list[Entry]],
        is_sound: bool,
    ) -> None:
        entries = layer.body.children or []
        for entry in entries:
            if entry.kind == DIRECTIVE and entry.name == "$remove":
                if is_sound:
                    with self._noting_errors():
                        self._remove(entry, body)
            elif entry.kind == DIRECTIVE and entry.name != "$extends":
                self._refuse_directive(entry)
        waiting: list[Entry] = []
        for entry in entries:
            self._spend(entry, ENTRY_COST + len(entry.name) + len(entry.value))
            if entry.kind in (FIELD, SECTION):
                if is_sound or entry.kind == FIELD:
                    key = self._place(entry, layer, body)
                    if waiting:
                        comments[key], waiting = waiting, []
            elif entry.kind != DIRECTIVE and not layer.label:
                waiting.append(entry)
        if waiting:
            comments[None] = waiting

    def _place(self, entry: Entry, layer: _Layer, body: dict[Key, Entry]) -> Key:
        key = self._key(entry)
        if key[2] > 1 and layer.label and not key[0]:
            # The engine reads the last of these, which would otherwise outlive an override.
            key, entry = (False, key[1], 1), entry.copy()
            entry.repeat = 0
            body.pop(key, None)
        made, operation = entry, ""
        operator = list_operator(entry) if entry.kind == SECTION else None
        if operator and key not in body and (False, *key[1:]) not in body:
            numbered = [body.pop(each) for each in list(body) if list_number(body[each]) is not None]
            fields = self._recorded(edit_build_list(entry, operator, numbered, self._rules), layer)
            body.update((self._key(field), field) for field in fields)
            return key
        if entry.kind == SECTION and self._is_operation(entry, key, body):
            key = (False, key[1], key[2])
            with self._noting_errors():
                made, operation = derive(entry, body.get(key), layer.body.name, self._rules)
            if made is entry:
                return key
            self._spend(entry, 10 * len(made.value) + len(operation))
        elif entry.kind == SECTION:
            made = self._section(entry, key, layer, body)
        previous = body.get(key) if made.kind == FIELD else None
        if layer.label or previous or operation:
            made = made.copy() if made is entry else made
            step = self.steps.get(entry) or Step(entry, "", operation, previous)
            self.steps[made] = step if step.parent else Step(step.written, layer.label, *step[2:])
        if layer.label:
            made.shape = made.open_shape = made.close_shape = made.source = made.comment = None
            if layer.blame:
                made.take_place(layer.blame)
        body[key] = made
        return key

    def _section(self, entry: Entry, key: Key, layer: _Layer, body: dict[Key, Entry]) -> Entry:
        self._check_signs(entry, body.get((False, key[1], key[2])))
        made, written = entry.copy(), entry
        inherited = (body[key].children if key in body else None) or []
        if key in body and (scale := directive_of(entry, "$scale")):
            inherited = self._recorded(scale_section(entry.name, inherited, scale, self._rules), layer)
            written = entry.copy()
            written.children = [child for child in entry.children or () if child is not scale]
        made.children = self._merge(layer._replace(body=written), inherited)
        if parents := [each.base_parent for each in self._ancestors.get(written, ()) if each.base_parent]:
            self.base_parents[made] = parents
        return made

    def _recorded(self, results: Iterable[Made], layer: _Layer) -> list[Entry]:
        """The entries that an operator on a whole section makes, up to its first error."""
        entries = []
        with self._noting_errors():
            for entry, step in results:
                entries.append(entry)
                if step:
                    self._spend(entry, 10 * (ENTRY_COST + len(entry.value)))
                    self.steps[entry] = step._replace(parent=layer.label)
        return entries

    def _is_operation(self, entry: Entry, key: Key, body: dict[Key, Entry]) -> bool:
        """`$remove` and `$scale` apply to a value or to a section, whichever is inherited."""
        names = [child.name for child in entry.children or () if child.kind == DIRECTIVE]
        inherited = body.get(key) or body.get((False, key[1], key[2]))
        if "$add" in names or ("$scale" in names and (inherited is None or inherited.kind == FIELD)):
            return True
        return "$remove" in names and inherited is not None and inherited.kind == FIELD

    def _check_signs(self, section: Entry, inherited: Entry | None) -> None:
        """`MaxDamage: {scale: 2}` would make a section, and leave the inherited value as it was."""
        if inherited is None or inherited.kind != FIELD:
            return
        for child in section.children or ():
            if child.kind == FIELD and (meant := f"${fold(child.name)}") in _DIRECTIVES:
                message = f"{excerpt(child.name)} has no $, so it does not change {excerpt(section.name)}"
                self._note(child.error("missing-dollar", message, f"Write {meant}."))

    def _remove(self, directive: Entry, body: dict[Key, Entry]) -> None:
        for name in arguments(directive):
            self._spend(directive, ENTRY_COST + len(name))
            key = fold(real_name(name)), repeat_number(name) or 1
            if not any([body.pop((False, *key), None), body.pop((True, *key), None)]):
                message = f"there is no inherited {excerpt(name)} to remove"
                hint = list_hint(directive, name) or self._hint(name, (entry.name for entry in body.values()))
                self._note(directive.error("nothing-to-remove", message, hint))

    def _refuse_directive(self, entry: Entry) -> None:
        if entry.name in _DIRECTIVES:
            message, hint = (
                f"{entry.name} belongs under the key that it changes",
                f"key: {{{entry.name}: ...}}",
            )
        elif entry.name.partition(":")[0] in _DIRECTIVES:
            message = f"{excerpt(entry.name)} is one word to YAML"
            hint = "Put a space after the colon."
        else:
            message = f"{excerpt(entry.name)} is not a directive; a name that begins with $ is written $$"
            hint = self._hint(entry.name, _DIRECTIVES)
        self._note(entry.error("unknown-directive", message, hint))

    def _hint(self, name: str, choices: Iterable[str]) -> str:
        self._hints += 1
        return did_you_mean(name[:100], choices) if self._hints <= _MOST_HINTS else ""
