"""A diff as one page that needs no other file."""

import os
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ..compare.model import Report
from .diff_outline import outline, split_problems
from .terminal import safe


def render_html(report: Report) -> str:
    problems, lesser = split_problems(report)
    return template("diff.html.jinja").render(
        report=report, sections=outline(report), problems=problems, lesser=lesser
    )


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(os.path.dirname(__file__)),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
        finalize=lambda value: safe(value) if type(value) is str else value,
    )
    return environment.get_template(name)
