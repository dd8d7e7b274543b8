"""A study as one HTML page, which needs nothing from elsewhere."""

from collections.abc import Iterable, Iterator, Sequence

from hexside.components.package import BoundRules
from hexside.core.ruling import counted
from hexside.drawing.markup import Markup, tag
from hexside.lab.figures import battle_map, points_chart, rate_bar
from hexside.lab.statistics import Estimate, share
from hexside.lab.study import Findings, Study

CAVEAT = (
    "This report describes these components under computer play. It says nothing of the printed "
    "game's balance, or of how people would play."
)

_STYLE = Markup("""
body { font: 16px/1.45 Georgia, serif; color: #1d1b17; background: #faf8f1; max-width: 58rem;
  margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2.2rem; border-bottom: 1px solid #c9c2ab }
table { border-collapse: collapse; font: 14px/1.3 system-ui, sans-serif }
th, td { padding: .3rem .9rem .3rem 0; text-align: left; border-bottom: 1px solid #e4dfcd }
.caveat { background: #f1e7c4; padding: .7rem 1rem } .small { font-size: 13px; color: #555 }
figure { margin: 0 } figure > svg { width: 100%; height: auto; overflow: hidden }
""")


def report(study: Study, rules: BoundRules) -> str:
    about, main = rules.kit.about, study.findings[0]
    title = f"{about.title}: {rules.card.title}"
    body = tag(
        "body",
        tag("h1", title),
        tag("p", _setting(study, rules)),
        tag("p", CAVEAT, class_="caveat"),
        *_comparison(study, rules),
        *_pairs(study),
        *_wins(study, rules),
        *_section(
            "Points by turn",
            "The mean score, had the games ended then.",
            main.points and points_chart(main, rules),
        ),
        *_section(
            "Where the fighting was",
            "A disc's area is the number of attacks on that hex.",
            main.battles and battle_map(main.battles, rules),
        ),
        *_clauses(main, rules),
        *_crashes(study),
        tag("p", f"{about.notice} {about.credits}", class_="small"),
    )
    head = tag("head", tag("meta", charset="utf-8"), tag("title", title), tag("style", _STYLE))
    return "<!doctype html>\n" + tag("html", head, body, lang="en")


def _setting(study: Study, rules: BoundRules) -> str:
    seats = (f"{rules.side_names[s]}: {name}" for s, name in study.findings[0].seating.items())
    book, options = rules.rulebook, rules.options
    readings = [f"{k}={v}" for k, v in options.readings.items() if v != book.readings[k].default]
    changes = {"Off": options.off, "Warn only": options.warn, "Readings": readings}
    parts = [f"{counted(study.finished(), 'game')}, from seed {study.seeds[0]}", *seats]
    parts += [f"{label}: {', '.join(each)}" for label, each in changes.items() if each]
    if study.finished() < study.games:
        parts.append(f"The run was stopped short of its {study.games} games")
    return ". ".join(parts) + "."


def _section(title: str, caption: str, figure: object) -> Iterator[Markup]:
    if isinstance(figure, Markup):
        yield tag("h2", title)
        yield tag("figure", figure, tag("figcaption", caption, class_="small"))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    # An empty element would be written as <td/>, which HTML does not close.
    lines = (tag("tr", *(tag("td", cell or " ") for cell in row)) for row in rows)
    return tag("table", tag("tr", *(tag("th", heading or " ") for heading in headings)), *lines)


def _interval(estimate: Estimate, form: str) -> str:
    span = "" if estimate.low is None else f" ({estimate.low:{form}} to {estimate.high:{form}})"
    return f"{estimate.value:{form}}{span}"


def _wins(study: Study, rules: BoundRules) -> Iterator[Markup]:
    yield tag("h2", "Who won")
    labels = (f"With {study.clause}", "Without it") if study.clause else ("As seated", "Swapped")
    for label, findings in zip(labels, study.findings, strict=False):
        if study.findings[1:]:
            yield tag("h3", label)
        rows = [
            (
                f"{rules.side_names[side]} ({findings.seating[side]})" if side else "Drawn",
                str(findings.wins(side)),
                _interval(findings.win_rate(side), ".0%"),
                rate_bar(
                    findings.win_rate(side), rules.kit.about.sides[side].colour if side else "#bbb"
                ),
                _interval(findings.mean_points(side), ".1f") if side else "",
            )
            for side in (*rules.sides, None)
        ]
        yield _table(("Side", "Games", "Share", "", "Mean points"), rows)
    yield tag("p", "Ranges are 95% confidence intervals.", class_="small")


def _comparison(study: Study, rules: BoundRules) -> Iterator[Markup]:
    if study.clause:
        title, on, off = _compared(study.clause, rules)
        yield tag("h2", title)
        yield tag("p", tag("strong", study.verdict(dict(rules.side_names))))
        yield tag("p", f"On: {on} Off: {off}")
        rows = [
            (rules.side_names[side], _interval(study.shift(side), "+.1f")) for side in rules.sides
        ]
        yield _table(("Side", "What the clause adds to its lead, on the same seeds"), rows)


def _compared(clause: str, rules: BoundRules) -> tuple[str, str, str]:
    """A title, and what holds with it and without it."""
    name, equals, value = clause.partition("=")
    if equals:
        choices = rules.rulebook.readings[name].choices
        return clause, choices[value], choices[rules.options.readings[name]]
    rule = rules.rulebook.rules[clause]
    return f"{rule.id}: {rule.title}", rule.text, rule.off


def _pairs(study: Study) -> Iterator[Markup]:
    if study.swap:
        played = len(study.pairs())
        yield tag("h2", "Pairs of games, with the seats swapped")
        taken = study.pairs_taken().items()
        rows = [(name, f"{n} of {played}", _interval(share(n, played), ".0%")) for name, n in taken]
        yield _table(("Player", "Pairs taken", "Share"), rows)


def _clauses(findings: Findings, rules: BoundRules) -> Iterator[Markup]:
    games = max(1, len(findings.results))
    listed = [
        r for r in rules.rulebook.rules.values() if r.source == "errata" or findings.cites[r.id]
    ]
    listed.sort(key=lambda rule: (rule.source != "errata", -findings.cites[rule.id]))
    rows = [
        (
            rule.id,
            rule.title,
            rule.source,
            f"{findings.cites[rule.id] / games:.1f}",
            f"{findings.games_citing[rule.id] / games:.0%}",
        )
        for rule in listed
    ]
    yield tag("h2", "How often each clause decided something")
    yield _table(("Clause", "Title", "Source", "Rulings a game", "Games with any"), rows)


def _crashes(study: Study) -> Iterator[Markup]:
    crashes = sorted(crash for findings in study.findings for crash in findings.crashes)
    if crashes:
        yield tag("h2", "Games that crashed")
        yield _table(("Seed", "Fault", "Record"), [(str(seed), *rest) for seed, *rest in crashes])
