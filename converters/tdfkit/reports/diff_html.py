"""A diff as one page that needs no other file."""

import os
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ..compare.model import Report
from .diff_outline import outline
from .diff_summary import split_problems, summary_of
from .terminal import safe


def render_html(report: Report) -> str:
    summary, sections = summary_of(report), outline(report)
    problems, lesser = split_problems(report)
    return _template().render(
        report=report, summary=summary, sections=sections, problems=problems, lesser=lesser
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(os.path.dirname(__file__)),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
        finalize=lambda value: safe(value) if type(value) is str else value,
    )
    return environment.get_template("diff.html.jinja")
