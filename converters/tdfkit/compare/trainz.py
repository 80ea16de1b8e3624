"""Compares Trainz assets: kinds of value, KUID versions and dependencies."""

from collections.abc import Hashable, Iterator, Sequence

from ..game.elements import Element
from ..game.trainz import asset_key
from ..syntax.acs_values import Kuid, read_kuid
from .changes import FieldChange
from .entries import AnyRepeatComparer, Comparer, Path, either
from .matching import Matcher


class AcsComparer(AnyRepeatComparer):
    def text(self, node: Element) -> Hashable:
        return node.value_kind, node.value

    def inside(self, old: Element | None, new: Element | None) -> Comparer:
        return _Dependencies() if either(old, new).key == "kuid-table" else AcsComparer()

    def compare_pair(
        self, old: Element | None, new: Element | None, path: Path, name: str | None = None
    ) -> Iterator[FieldChange]:
        if old and new and old.key == new.key and old.name != new.name:  # the game may mind letter case
            yield from super().compare_pair(old, None, path)
            old = None
        yield from super().compare_pair(old, new, path, name)

    def describe(self, change: FieldChange, old: Element | None, new: Element | None) -> FieldChange:
        if not (old and new):
            return change
        if old.value == new.value:
            return change._replace(
                old=_spelt(old), new=_spelt(new), note=f"{old.value_kind} -> {new.value_kind}"
            )
        if {old.value_kind, new.value_kind} == {"numbers"} and _unspaced(old) == _unspaced(new):
            return change._replace(reason="the numbers are the same")
        before, after = _kuid(old), _kuid(new)
        if not (before and after) or asset_key(before) != asset_key(after):
            return change
        if before == after:
            return change._replace(reason="both spell the same KUID")
        return change._replace(note=f"version {before.version} -> {after.version}", group="version")


class _Dependencies(AcsComparer):
    """Integer keys are arbitrary labels, so those entries go by the asset that they name."""

    def compare(self, old: Sequence[Element], new: Sequence[Element], path: Path) -> Iterator[FieldChange]:
        named = ([node for node in nodes if not _is_listed(node)] for nodes in (old, new))
        yield from super().compare(next(named), next(named), path)
        listed = Matcher(filter(_is_listed, old), filter(_is_listed, new))
        pairs = [*listed.take(_kuid), *listed.take(lambda node: (kuid := _kuid(node)) and asset_key(kuid))]
        for before, after in [*pairs, *listed.unpaired()]:
            yield from self.compare_pair(before, after, path)

    def describe(self, change: FieldChange, old: Element | None, new: Element | None) -> FieldChange:
        node = either(old, new)
        label = "dependency" if node.name.isdecimal() else f"dependency {node.name}"
        return super().describe(change, old, new)._replace(label=label, group="dependency")


def _kuid(node: Element) -> Kuid | None:
    return read_kuid(node.value) if not node.is_section and node.value_kind == "kuid" else None


def _is_listed(node: Element) -> bool:
    return node.name.isdecimal() and _kuid(node) is not None


def _unspaced(node: Element) -> str:
    return "".join(node.value.split())


def _spelt(node: Element) -> str:
    return f'"{node.value}"' if node.value_kind == "string" else node.value
