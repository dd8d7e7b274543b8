from hexside.core.rulebook import TableRule
from hexside.match.cases import cases_by_clause, judge


def test_case(case):
    verdict = judge(case)
    assert [(step.actions, step.failures) for step in verdict.steps if step.failures] == []
    assert not any(step.unused_dice for step in verdict.steps)


def test_every_rule_has_an_id_a_source_and_a_text(game):
    for key, rule in game.rulebook.rules.items():
        assert key.startswith(game.kit.about.prefix + "-")
        assert rule.title and rule.text
        assert rule.reworded or (rule.text.endswith((".", '"', ".)")) and "?" not in rule.text)
        if game.kit.about.ruleset:
            # A designer's rules have the designer's numbers, and are not ours.
            assert (rule.source == "reconstructed") == (key in map(game.rulebook.table, TableRule))
        else:
            assert ("-base-" in key) == (rule.source != "errata")
            assert not rule.waivable or rule.source == "reconstructed"


def test_every_reading_names_its_clauses_and_its_reason(game):
    for reading in game.rulebook.readings.values():
        assert reading.default in reading.choices and len(reading.choices) > 1
        assert reading.reason and set(reading.clauses) <= game.rulebook.rules.keys()


def test_every_clause_of_the_errata_has_a_case(game):
    errata = {rule.id for rule in game.rulebook.rules.values() if rule.source == "errata"}
    assert errata - cases_by_clause(game).keys() == set()
