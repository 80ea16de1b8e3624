"""A log as one page that needs no other file, with a plot of each figure that changed."""

from typing import NamedTuple

from ..compare.history import History, Series
from .diff_html import template
from .diff_outline import outline
from .diff_ranking import kind_weight
from .diff_wording import named

_MOST_PLOTS = 24
_MOST_LABELS = 6  # along one plot
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 404, 24, 130  # of the area within a plot's viewBox
_FIRST = (
    "metal cost",
    "cost",
    "energy cost",
    "build time",
    "hit points",
    "damage",
    "damage per second",
    "range",
)


class _Mark(NamedTuple):
    x: float
    y: float
    value: str
    label: str
    """Its release or date; empty where the labels would overlap."""
    commit: str
    tip: str
    fell: bool
    """Its value goes below it, clear of the line that comes down to it."""


class _Plot(NamedTuple):
    title: str
    path: str
    marks: list[_Mark]


def render_html(history: History, summary: list[str]) -> str:
    series = sorted(history.series, key=_interest)
    return template("log.html.jinja").render(
        history=history,
        summary=summary,
        plots=list(map(_plot, series[:_MOST_PLOTS])),
        more=len(series[_MOST_PLOTS:]),
        entries=[(commit, report, outline(report)) for commit, report in history.entries],
    )


def _interest(series: Series) -> tuple[bool, float, int]:
    place = _FIRST.index(series.label) if series.label in _FIRST else len(_FIRST)
    return series.label not in _FIRST, -kind_weight(series.kind) * len(series.points), place


def _plot(series: Series) -> _Plot:
    """A step for each change, evenly spaced, on a scale from zero."""
    values = [series.points[0].old, *(point.new for point in series.points)]
    low, high = min(0, *values), max(0, *values)
    stride = -(-len(values) // _MOST_LABELS)
    marks = []
    for at, (value, point) in enumerate(zip(values, (None, *series.points), strict=True)):
        x = _LEFT + (_RIGHT - _LEFT) * at / len(series.points)
        y = _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low or 1)
        text = f"{round(value, 3):.10g}"
        commit = point and point.commit
        label = (commit.release[:12] or commit.date[:10]) if commit else "before"
        tip = f"{text}: {commit.date[:10]}, {commit.author}: {commit.subject[:200]}" if commit else text
        shown = (len(values) - 1 - at) % stride == 0
        fell = at > 0 and value < values[at - 1] and y < _BOTTOM - _TOP
        link = commit.id if commit else ""
        marks.append(_Mark(round(x, 1), round(y, 1), text, label if shown else "", link, tip, fell))
    path = f"M{marks[0].x} {marks[0].y}" + "".join(f"H{mark.x}V{mark.y}" for mark in marks[1:])
    unit = f" ({series.unit})" if series.unit else ""
    return _Plot(f"{named(series.title, series.id)}: {series.label}{unit}", path, marks)
