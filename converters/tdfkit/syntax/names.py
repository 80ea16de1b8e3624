"""Names as the keys of a mapping, in which each key is unique and `$` begins a directive.

A repeated name is `name~2`. A real name that ends like that gets `~1` too, and one that begins with `$` gets another.
"""

LONGEST_SUFFIX = 9


def suffix_start(key: str) -> int:
    """Where a final ~ and digits begin, or -1."""
    position = len(key) - 1
    while position >= 0 and "0" <= key[position] <= "9":
        position -= 1
    return (
        position
        if position >= 0 and key[position] == "~" and 1 < len(key) - position <= LONGEST_SUFFIX
        else -1
    )


def mapping_key(name: str, repeat: int) -> str:
    """The key for a name's first, second or later use."""
    if len(name) > 0 and name[0] == "$":
        name = "$" + name
    return f"{name}~{max(repeat, 1)}" if repeat > 1 or suffix_start(name) >= 0 else name


def is_directive(key: str) -> bool:
    return len(key) > 0 and key[0] == "$" and not key.startswith("$$")


def real_name(key: str) -> str:
    start = suffix_start(key)
    name = key if start < 0 else key[:start]
    return name[1:] if len(name) > 1 and name[0] == "$" else name


def repeat_number(key: str) -> int:
    start = suffix_start(key)
    return 0 if start < 0 else int(key[start + 1 :])


def split_repeat(key: str) -> tuple[str, int]:
    """The name and N of `name~N`. N is 0 for a bare name."""
    start = suffix_start(key)
    return (key, 0) if start < 0 else (key[:start], int(key[start + 1 :]))
