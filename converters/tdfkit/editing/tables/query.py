"""Filters, sorts and computes over the rows of a table with SQLite expressions.

An expression has no subquery and only the functions below, so its work and memory are linear in the rows.
"""

import re
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing

from ...text.diagnostics import Diagnostic, excerpt
from ...text.errors import UsageError
from ...text.suggestions import did_you_mean

Cell = float | str | None

MOST_SECONDS = 5
MOST_CHARACTERS = 20_000

FUNCTIONS = (
    *("abs", "ceil", "coalesce", "exp", "floor", "glob", "has", "ifnull", "iif", "instr", "length", "like"),
    *("ln", "log", "lower", "max", "min", "mod", "nullif", "pow", "round", "sign", "sqrt", "substr", "upper"),
)
_LONGEST_TEXT = 20_000  # of a cell, as an expression sees it
_LIMITS = {sqlite3.SQLITE_LIMIT_LENGTH: 200_000, sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 200}
_TOKEN = re.compile(r"""'(?:[^']|'')*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|/\*(?s:.*?)\*/|[\w.]+|\s+|.""")
_OPERATOR = re.compile("and|as|asc|between|case|desc|else|end|in|is|like|not|null|or|then|when")
_NOT_IN_EXPRESSIONS = frozenset(("select", "values", "with", "over", ";"))


def split_list(text: str) -> list[str]:
    """The items between the commas that stand outside quotes and brackets."""
    items, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token == "(") - (token == ")")
        if token == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items if item.strip()]


def select(
    names: Collection[str],
    cells_of: Callable[[str], Sequence[Cell]],
    where: str | None = None,
    sort: str | None = None,
    computed: Sequence[str] = (),
) -> list[tuple[int, list[Cell]]]:
    """The index of each row that matches, in order, with the value of each `computed` expression.

    `cells_of` is asked only for those of the columns `names` that the expressions use.
    """
    used = dict.fromkeys(["id"])
    results = "".join(f", ({_translate(expression, names, used)})" for expression in computed)
    condition = _translate(where, names, used) if where is not None else "1"
    order = f"{_translate(sort, names, used)}, " if sort else ""
    statement = (
        f"SELECT rowid - 1{results} FROM rows WHERE ({condition}) GROUP BY rowid ORDER BY {order}rowid"
    )
    columns = [list(map(_stored, cells_of(name))) for name in used]
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            declared = ", ".join(f"{_quoted(name)} COLLATE NOCASE" for name in used)
            database.execute(f"CREATE TABLE rows ({declared})")
            marks = ", ".join("?" * len(used))
            database.executemany(f"INSERT INTO rows VALUES ({marks})", zip(*columns, strict=True))
            _confine(database)
            return [(index, list(values)) for index, *values in database.execute(statement)]
        except (sqlite3.Error, UnicodeError) as error:
            raise _explained(str(error), names) from None


def unknown_column(name: str, names: Collection[str], fallback: str = "") -> UsageError:
    hint = did_you_mean(name, names) or fallback
    return UsageError(Diagnostic("unknown-column", "error", f"there is no column {excerpt(name)}", hint=hint))


def _translate(expression: str, names: Collection[str], used: dict[str, None]) -> str:
    """Quotes the columns, which may hold a dot or be SQL keywords, and adds them to `used`."""
    if len(expression) > MOST_CHARACTERS:
        raise bad_query(f"an expression may have {MOST_CHARACTERS:,} characters at most")
    if not expression.strip():
        raise bad_query("the expression is empty")
    return "".join(_translated_tokens(expression, names, used)) + "\n"  # the line break ends a -- comment


def _translated_tokens(expression: str, names: Collection[str], used: dict[str, None]) -> Iterator[str]:
    depth = 0
    for match in _TOKEN.finditer(expression):
        token = match[0]
        depth += (token == "(") - (token == ")")
        is_quoted = len(token) > 1 and token[0] in '"`['
        name = (token[1:-1] if is_quoted else token).lower()
        is_call = expression[match.end() : match.end() + 20].lstrip().startswith("(")
        is_word = (name[:1].isalpha() or name[:1] == "_") and not (is_call or _OPERATOR.fullmatch(name))
        if (is_quoted or is_word) and name in names:
            used[name] = None
            yield _quoted(name)
        elif is_quoted:
            yield _quoted(token[1:-1])  # SQLite would take a misspelt "column" for a text
        elif name in _NOT_IN_EXPRESSIONS:
            raise bad_query(f"{excerpt(token)} cannot be used: give one expression over the columns of a row")
        elif token == "'":
            raise bad_query(f"a quote is not closed in {excerpt(expression)}")
        else:
            yield token
        if depth < 0:
            break
    if depth:
        raise bad_query(f"the brackets do not match in {excerpt(expression)}")


def _quoted(name: str) -> str:
    return "`{}`".format(name.replace("`", "``"))


def _stored(cell: Cell) -> Cell:
    """Every number is a real, so that `/` does not drop the fraction."""
    if isinstance(cell, str):
        return cell[:_LONGEST_TEXT].encode(errors="replace").decode()
    return None if cell is None else float(cell)


def _has(words: object, word: object) -> bool:
    return str(word).lower() in str(words or "").lower().split()


def _authorize(action: int, _table: str | None, name: str | None, *_: str | None) -> int:
    reads = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ)
    calls = action == sqlite3.SQLITE_FUNCTION and name in FUNCTIONS
    return sqlite3.SQLITE_OK if reads or calls else sqlite3.SQLITE_DENY


def _confine(database: sqlite3.Connection) -> None:
    database.create_function("has", 2, _has, deterministic=True)
    for category, limit in _LIMITS.items():
        database.setlimit(category, limit)
    database.set_authorizer(_authorize)
    deadline = time.thread_time() + MOST_SECONDS
    database.set_progress_handler(lambda: time.thread_time() > deadline, 1000)


def _explained(message: str, names: Collection[str]) -> UsageError:
    subject = message.rpartition(": ")[2]
    if message.startswith("no such column"):
        error = unknown_column(subject, names)
        if subject.isupper() or not error.diagnostics[0].hint:
            return unknown_column(subject, (), f"A text goes in single quotes: {excerpt(subject)}.")
        return error
    if "function: " in message:
        return bad_query(f"there is no function {excerpt(subject)}", f"Use {', '.join(FUNCTIONS)}.")
    if message == "interrupted":
        return bad_query(f"the query was stopped after {MOST_SECONDS} seconds")
    if message.startswith('near ")"') or message == "incomplete input":
        return bad_query("the expression is incomplete")
    return bad_query(f"the expression is not valid: {message[:200]}")


def bad_query(message: str, hint: str = "") -> UsageError:
    return UsageError(Diagnostic("bad-query", "error", message, hint=hint))
