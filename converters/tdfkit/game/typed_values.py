"""All of a record's values at once, typed and with defaults: the `values` of a catalog, the row of a table."""

from collections.abc import Mapping

from .definitions import Record
from .values import Value, typed_value

# Defaults are spelt out only for keys that a page is likely to show, which halves a catalog.
_ONLY_WHEN_WRITTEN = frozenset(("art", "sound", "translation", "tuning", "briefing", "victory", "defeat"))
_UNREAD: list[str] = []


class TypedValues:
    """Types the records of one kind. Mods repeat their keys and texts, so each pair is worked out once."""

    def __init__(self) -> None:
        self._by_text: dict[tuple[str, str], Value] = {}
        self._by_sources: dict[tuple[str | None, ...], Value] = {}
        self._sorted_keys: dict[tuple[str, ...], dict[str, Value]] = {}
        self._defaults: tuple[dict[str, Value], dict[str, list[str]]] | None = None

    def of(self, record: Record, overrides: Mapping[str, Value]) -> dict[str, Value]:
        """The value of each key that the engine reads, in order of key. `overrides` win."""
        self._defaults = self._defaults or _defaults(record)
        shared, own = self._defaults
        values, texts, by_text = dict(shared), record.texts(), self._by_text
        pending = list(overrides)
        for pair in texts.items():
            try:
                value = by_text[pair]
            except KeyError:
                value = by_text[pair] = _shared_value(record, *pair)
            if value is None:
                pending.append(pair[0])
            elif value is not _UNREAD:
                values[pair[0]] = value
        for key, sources in own.items():
            if key not in texts:
                values[key] = self._following(record, key, sources) if sources else record.value(key)
        for key in pending:
            field = record.field(key)
            if field is not None and field.read == "yes":
                values[key] = overrides[key] if key in overrides else record.value(key)
        keys = tuple(values)
        if keys not in self._sorted_keys:
            self._sorted_keys[keys] = dict.fromkeys(sorted(keys))
        return self._sorted_keys[keys] | values

    def _following(self, record: Record, key: str, sources: list[str]) -> Value:
        """The default of a key that follows these others."""
        inputs = (key, *map(record.texts().get, sources))
        if inputs not in self._by_sources:
            self._by_sources[inputs] = record.value(key)
        return self._by_sources[inputs]


def _shared_value(record: Record, key: str, text: str) -> Value:
    """The value that any record with this key and text has; None if it must be worked out for each."""
    field = record.field(key)
    if field is None or field.read != "yes":
        return _UNREAD
    value = typed_value(field, text)
    return None if isinstance(value, list) else value


def _sources(record: Record, key: str) -> list[str]:
    """The keys that a default follows in turn; none if one is in a child section."""
    sources = []
    while (field := record.field(key)) and field.follows:
        key, section, _ = field.follows
        if section:
            return []
        sources.append(key)
    return sources


def _defaults(record: Record) -> tuple[dict[str, Value], dict[str, list[str]]]:
    """The defaults that every record of the kind shares, and the other keys, each with those that it follows."""
    shared: dict[str, Value] = {}
    own: dict[str, list[str]] = {}
    for key, field in record.table.keys(record.kind).items():
        if field.default is None or field.read != "yes" or field.group in _ONLY_WHEN_WRITTEN:
            continue
        if field.type in ("set", "list"):  # a caller may change a list
            own[key] = []
        elif field.follows:
            own[key] = _sources(record, key)
        else:
            shared[key] = typed_value(field, field.default)
    return shared, own
