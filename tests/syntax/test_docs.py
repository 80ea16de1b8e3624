import doctest
import re
from pathlib import Path

import tdfkit
from documents import to_form, to_text
from tdfkit.syntax import messages

DOCS = Path(__file__).parents[2] / "docs"


def test_the_library_examples_run():
    result = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)


def test_every_public_name_is_a_documented_function_or_class():

    page = (DOCS / "library.md").read_text(encoding="utf-8")
    for name in tdfkit.__all__:
        assert callable(getattr(tdfkit, name))
        assert name.lower() in page.lower()


def test_every_syntax_code_is_documented():
    page = (DOCS / "diagnostics.md").read_text(encoding="utf-8")
    assert [code for code in messages._FIXED if f"`{code}`" not in page] == []


def test_the_yaml_example_is_what_tdfkit_writes():
    example = re.search(r"```yaml\n(.*?)```", (DOCS / "formats.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert to_form(to_text(example), "yaml").decode() == example
