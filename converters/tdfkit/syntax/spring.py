"""The text of the Spring and Recoil engines."""

import re

from .rules import Rules, UnwritableError
from .spring_scanner import SpringScanner


class SpringRules(Rules):
    name = "spring"
    engine = "Spring"
    scanner_class = SpringScanner
    reads_utf8 = True
    field_pattern = r'_[ \t]*=[ \t]*(?:_|"_"[ \t]*);+'
    head_pattern = r"\[_\]"
    spaces = " \t\r\n\v\f"

    def check_name(self, name: str, of_section: bool) -> None:
        if not name:
            raise UnwritableError("Spring has no empty names")
        if of_section:
            if "]" in name:
                raise UnwritableError("its ] would end it")
        elif re.search(r"[= \t\r\n\v\f]", name):
            raise UnwritableError("a key in Spring holds no blank and no =")
        elif name.startswith(("[", "}", "//", "/*")):
            raise UnwritableError("a key cannot begin with [, }, // or /*")

    def spell_value(self, value: str, quoted: bool) -> str:
        if "\n" in value:
            raise UnwritableError("a value in Spring stays on one line")
        if ";" in value or value.startswith((" ", "\t")):
            if '"' in value:
                raise UnwritableError('it needs quotes, and Spring has no escape for the " in it')
            return f'"{value}"'
        if value.startswith('"') and re.fullmatch(r'"[^"]*"[ \t]*', value):
            raise UnwritableError("Spring would take its quotes off")
        return value
