"""Adds the entries of download/*.tdf to the build options of their builders."""

from collections.abc import Callable

from .host import Host, Table, sequence
from .listing import lower

_BUTTONS_ON_A_PAGE = 6
_FIRST_BUILD_PAGE = 2
_FURTHEST_POSITION = 10_000  # inserting far below zero shifts every position in between


def add_downloads(host: Host, units: Table, parse: Callable[[str], Table]) -> list[tuple[str, str]]:
    """Returns the file and section of each entry without a builder, at which the engine would stop."""
    faulty = []
    menus: dict[str, list[Table]] = {}
    for path in host.listing.files("download/", "*.tdf"):
        entries = parse(path)
        for section, entry in host.pairs(entries) if entries is not None else ():
            if not host.is_table(entry):
                continue
            if builder := _name(entry, "unitmenu"):
                menus.setdefault(builder, []).append(entry)
            elif builder is None:
                faulty.append((path, section))
    for builder, menu in menus.items():
        if host.is_table(unit := units[builder]):
            options = unit["buildoptions"] if host.is_table(unit["buildoptions"]) else host.table([])
            for entry in menu:
                if (name := _name(entry, "unitname")) is not None:
                    host.insert(options, _position(host, entry, options), name)
            positions = sorted(key for key, _ in options.items() if isinstance(key, int | float))
            unit["buildoptions"] = host.table([options[position] for position in positions])
    return faulty


def _position(host: Host, entry: Table, options: Table) -> int | None:
    after = _name(entry, "aftername")
    neighbour = _name(entry, "beforename") if after is None else after
    if neighbour is not None and neighbour in (names := list(sequence(options))):
        return names.index(neighbour) + (1 if after is None else 2)
    page, button = host.number(entry["menu"]), host.number(entry["button"])
    if page is None or button is None:
        return None
    position = (page - _FIRST_BUILD_PAGE) * _BUTTONS_ON_A_PAGE + button + 1
    return int(max(-_FURTHEST_POSITION, min(_FURTHEST_POSITION, position)))


def _name(entry: Table, key: str) -> str | None:
    value = entry[key]
    return lower(value) if isinstance(value, str) else None
