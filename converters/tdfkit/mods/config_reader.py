"""Checks the text of a tdfkit.yaml, keeping the line of each setting."""

from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from ..storage.limits import past_limit
from ..storage.names import member_path
from ..syntax.dialects import DIALECT_NAMES
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .layouts.rules import ROLES

_KEYS = (
    *("dialect", "encoding", "root", "base", "folders", "lint", "lua", "mod_options", "hpi_version"),
    *("project", "include", "exclude"),
)
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_LEVELS = ("error", "warning", "note", "off")
_FOLDER_ROLES = tuple(role for role in ROLES if role != "assets")
_BACKSLASHES = "In double quotes a backslash is an escape. Leave the quotes out, or write / instead."
_MOST_BYTES = 1 << 16


def _syntax_hint(error: yaml.MarkedYAMLError) -> str:
    if "escape" in str(error.problem):
        return _BACKSLASHES
    if "alias" in f"{error.context} {error.problem}":
        return 'Put a pattern that begins with * in quotes: "*.psd".'
    return "Indent with spaces; YAML allows no tabs there." if "'\\t'" in str(error.problem) else ""


class ConfigReader:
    """Reads one file. Scalars are taken as text, so `off` is not a boolean."""

    def __init__(self, file: str, project_version: int) -> None:
        self._project_version = project_version
        self._file = file
        self._faults: list[Diagnostic] = []
        self._lines: dict[str, int] = {}

    def read(self, data: bytes) -> dict[str, Any]:
        """The fields of a Config."""
        settings: dict[str, Any] = {}
        for key, node in self._entries(self._compose(data), "", _KEYS):
            match key:
                case "dialect":
                    settings[key] = self._choice(node, "dialect", DIALECT_NAMES)
                case "encoding":
                    settings[key] = self._encoding(node)
                case "root":
                    folder = self._folder(node)
                    settings[key] = folder and f"{folder}/"
                case "base":
                    settings[key] = self._text(node).replace("\\", "/")
                case "folders":
                    roles = self._entries(node, "folders.", _FOLDER_ROLES)
                    settings[key] = {role: self._folder(folder) for role, folder in roles}
                case "lint":
                    rules = dict(self._entries(node, "lint.", None))
                    if "ignore" in rules:
                        settings["lint_ignore"] = self._patterns(rules.pop("ignore"))
                    settings[key] = {
                        rule: self._choice(level, "level", _LEVELS) for rule, level in rules.items()
                    }
                case "hpi_version":
                    settings[key] = int(self._choice(node, "version", ("1", "2")) or 0)
                case "lua":
                    settings[key] = _SWITCHES.get(self._choice(node, "value", tuple(_SWITCHES)))
                case "mod_options":
                    options = self._entries(node, "mod_options.", None)
                    settings[key] = {name: self._text(value) for name, value in options}
                case "project":
                    settings[key] = self._version(node)
                case "include" | "exclude":
                    settings[key] = self._patterns(node)
        if self._faults:
            raise InputError(*self._faults)
        return settings | {"file": self._file, "lines": self._lines}

    def _compose(self, data: bytes) -> yaml.Node | None:
        if len(data) > _MOST_BYTES:
            raise past_limit("file-too-large", f"the file is larger than {_MOST_BYTES:,} bytes", self._file)
        try:
            node: yaml.Node | None = yaml.compose(data, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            self._fault(error.problem_mark, f"not valid YAML: {error.problem}", _syntax_hint(error))
        except yaml.reader.ReaderError as error:
            line = data.count(b"\n", 0, error.position) + 1
            message = f"not UTF-8 text: {error.reason}"
            hint = "Save it as UTF-8."
            self._faults.append(Diagnostic("bad-config", "error", message, self._file, line, hint=hint))
        except RecursionError:
            self._fault(None, "nested too deeply")
        else:
            return node
        return None

    def _entries(
        self, node: yaml.Node | None, prefix: str, known: Sequence[str] | None
    ) -> Iterator[tuple[str, yaml.Node]]:
        if node is None or node.value == "":
            return
        if not isinstance(node, yaml.MappingNode):
            self._fault(node.start_mark, "expected 'name: value' lines, with a space after the colon")
            return
        for key_node, value in node.value:
            key = self._text(key_node).lower() if known is None else self._choice(key_node, "key", known)
            if prefix + key in self._lines:
                message = f"{excerpt(key)} is already set on line {self._lines[prefix + key]}"
                self._fault(key_node.start_mark, message)
            elif key:
                self._lines[prefix + key] = key_node.start_mark.line + 1
                yield key, value

    def _text(self, node: yaml.Node) -> str:
        if isinstance(node, yaml.ScalarNode) and node.value and node.value.isprintable():
            return str(node.value)
        escaped = isinstance(node, yaml.ScalarNode) and node.style == '"' and node.value
        self._fault(node.start_mark, "expected one value here", _BACKSLASHES if escaped else "")
        return ""

    def _choice(self, node: yaml.Node, what: str, choices: Sequence[str]) -> str:
        text = self._text(node)
        if not text or text.lower() in choices:
            return text.lower()
        message = f"unknown {what} {excerpt(text)}; expected one of {', '.join(choices)}"
        self._fault(node.start_mark, message, did_you_mean(text, choices))
        return ""

    def _encoding(self, node: yaml.Node) -> str:
        name = self._text(node)
        try:
            "a".encode(name or "ascii")
        except (LookupError, UnicodeError):
            hint = did_you_mean(name, ("utf-8", "windows-1252", "windows-1251", "windows-1250", "latin-1"))
            self._fault(node.start_mark, f"unknown encoding {excerpt(name)}", hint)
        return name

    def _version(self, node: yaml.Node) -> int:
        text = self._text(node)
        if text and text != str(self._project_version):
            message = f"this tdfkit reads version {self._project_version} of the project format, not {excerpt(text)}"
            self._fault(node.start_mark, message, "Upgrade tdfkit.")
        return self._project_version

    def _patterns(self, node: yaml.Node) -> tuple[str, ...]:
        patterns = node.value if isinstance(node, yaml.SequenceNode) or not node.value else [node]
        return tuple(map(self._folder, patterns))

    def _folder(self, node: yaml.Node) -> str:
        text = self._text(node)
        try:
            return member_path(text, self._file)
        except InputError:
            self._fault(node.start_mark, f"{excerpt(text)} is not a folder inside the mod")
            return ""

    def _fault(self, mark: Any, message: str, hint: str = "") -> None:
        line, column = (mark.line + 1, mark.column + 1) if mark else (0, 0)
        self._faults.append(Diagnostic("bad-config", "error", message, self._file, line, column, hint=hint))
