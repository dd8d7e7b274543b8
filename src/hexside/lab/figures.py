"""The pictures in a report."""

from collections import Counter

from hexside.components.package import BoundRules
from hexside.drawing.layout import RADIUS
from hexside.drawing.markup import INK, Box, Markup, number, picture, tag
from hexside.drawing.sheet import Sheet
from hexside.hexes.labels import Hex
from hexside.lab.statistics import Estimate
from hexside.lab.study import Findings

_BAR = 200
_PLOT = Box(44, 14, 700, 240)
_DASHES = (None, "9 5", "2 4")
_GRID_LINES = 5


def rate_bar(rate: Estimate, colour: str) -> Markup:
    low, high = (_BAR * (end if end is not None else rate.value) for end in (rate.low, rate.high))
    return picture(
        Box(0, 0, _BAR, 16),
        tag("rect", width=_BAR, height=16, fill="#ece7d6"),
        tag("rect", width=_BAR * rate.value, height=16, fill=colour),
        tag("path", d=f"M{number(low)} 3v10m0-5H{number(high)}m0-5v10", stroke=INK, fill="none"),
    )


def points_chart(findings: Findings, rules: BoundRules) -> Markup:
    games, turns = len(findings.results), len(findings.points)
    means = {side: [total[side] / games for total in findings.points] for side in rules.sides}
    step = max(1, -int(-max(map(max, means.values())) // _GRID_LINES))
    floor = min(0, int(min(map(min, means.values())) // step)) * step
    top = step * _GRID_LINES

    def x(turn: int) -> float:
        return _PLOT.x + _PLOT.width * turn / max(1, turns - 1)

    def y(points: float) -> float:
        return _PLOT.y + _PLOT.height * (top - points) / (top - floor)

    parts = []
    for points in range(floor, top + 1, step):
        parts.append(
            tag("path", d=f"M{_PLOT.x} {number(y(points))}h{_PLOT.width}", stroke="#ddd7c3")
        )
        parts.append(tag("text", str(points), x=_PLOT.x - 8, y=y(points) + 4, text_anchor="end"))
    for turn in range(turns):
        parts.append(tag("text", str(turn + 1), x=x(turn), y=y(floor) + 20, text_anchor="middle"))
    for at, (side, series) in enumerate(means.items()):
        pen = {"stroke": rules.kit.about.sides[side].colour, "stroke_dasharray": _DASHES[at % 3]}
        line = " ".join(f"{number(x(turn))},{number(y(n))}" for turn, n in enumerate(series))
        key = (_PLOT.x + _PLOT.width + 20, _PLOT.y + 10 + 24 * at)
        parts += [
            tag("polyline", points=line, fill="none", stroke_width=3, **pen),
            tag("path", d=f"M{key[0]} {key[1]}h30", stroke_width=3, **pen),
            tag("text", rules.side_names[side], x=key[0] + 38, y=key[1] + 4),
        ]
    return picture(Box(0, 0, 900, 290), tag("g", *parts, font_size=13, fill=INK))


def battle_map(battles: Counter[Hex], rules: BoundRules) -> Markup:
    sheet = Sheet(rules.kit.map, rules.board, rules.kit.about.legend)
    most, name = max(battles.values()), rules.namer({})
    discs = [
        tag(
            "circle",
            tag("title", f"{name(where)}: {count}"),
            cx=sheet.centres[where][0],
            cy=sheet.centres[where][1],
            r=max(3, RADIUS * (count / most) ** 0.5),
        )
        for where, count in sorted(battles.items())
    ]
    marks = tag("g", *discs, fill="#b3261e", fill_opacity=0.6, stroke="#5c0f0a", stroke_width=1.5)
    return picture(sheet.box, sheet.draw(), marks)
