"""The rules in words, from the settings. A designer's own wording takes their place."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from hexside.core.ruling import counted, listed
from hexside.games.classic.outcomes import Outcomes
from hexside.games.classic.panels import effects_of, price_text
from hexside.games.classic.passages import slips_between_zones, zone_costs
from hexside.games.classic.phases import turn_of
from hexside.games.classic.reach import share
from hexside.games.classic.settings import Effects, Goal, Reminder, Settings
from hexside.games.classic.stacking import COUNTED
from hexside.games.classic.terrain import Kind
from hexside.mechanics.movement import points

Line = tuple[str, object]
"""A setting, and the sentence for it, or something false if there is nothing to say."""


class Words:
    def __init__(
        self,
        settings: Settings,
        sides: Mapping[str, str],
        kinds: Mapping[str, Kind],
        cells: Iterable[str],
    ) -> None:
        """`sides` has their names, and `cells` is what the combat tables hold."""
        self._settings, self._sides, self._kinds = settings, sides, kinds
        self._outcomes = Outcomes(settings.results)
        used = {part for cell in cells for part in self._outcomes.parts(cell)}
        self._codes = sorted(used.union(settings.results))

    def lines(self, topic: str) -> list[tuple[str, str]]:
        """Each sentence of a section, with the path of what it words. Empty if it is not in use."""
        section: Callable[[], Iterable[Line]] = getattr(self, f"_{topic}")
        return [
            (f"{topic}.{name}", text) for name, text in section() if isinstance(text, str) and text
        ]

    def _sequence(self) -> Iterator[Line]:
        phases = []
        stated = {phase.kind for phase in self._settings.sequence.phases}
        for phase in turn_of(self._settings.sequence.phases, list(self._sides)):
            limits = [
                phase.types and f"{listed(phase.types)} only",
                phase.along and f"by {listed(phase.along, 'or')} only",
                phase.allowance and f"with an allowance of {phase.allowance}",
                phase.most and f"at most {counted(phase.most, 'unit')}",
                phase.turns and _turns(phase.turns),
            ]
            note = "; ".join(limit for limit in limits if isinstance(limit, str))
            if phase.kind in stated:
                phases.append(
                    f"{self._side(phase.side)} {phase.name or phase.kind}"
                    + f" ({note})" * bool(note)
                )
        yield "phases", f"A turn has these phases, in order: {', '.join(phases)}."

    def _movement(self) -> Iterator[Line]:
        rule = self._settings.movement
        yield (
            "allowance",
            (
                "In its movement phase a side may move each unit once, paying for each hex "
                "from the "
                "unit's allowance. No unit may enter a hex that the enemy holds."
            ),
        )
        yield "one_hex", rule.one_hex and "A unit may always move one hex, whatever it costs."
        yield "rounding", f"An allowance that is multiplied is rounded {rule.rounding}."

    def _terrain(self) -> Iterator[Line]:
        yield (
            "costs",
            (
                "A hex costs what its dearest terrain does, and a hexside adds its own "
                "cost. Along a "
                "road a unit pays only for the road."
            ),
        )
        for key, kind in self._kinds.items():
            costs = [
                ("" if not name else f"for {name} ") + price_text(kind, name)
                for name in sorted(kind.prices)
            ]
            said = [f"movement {', '.join(costs)}"] * bool(costs) + effects_of(kind)
            yield key, f"{kind.name}: {'; '.join(said) or 'no effect'}."

    def _zones(self) -> Iterator[Line]:
        rule, (enter, leave) = self._settings.zones, zone_costs(self._settings)
        if rule.kind == "none":
            yield "kind", "There are no zones of control."
            return
        effect = {
            "stop": "A unit must stop when it enters an enemy zone.",
            "locking": "A unit must stop when it enters an enemy zone, and cannot move out of one.",
            "cost": "A unit may move on through enemy zones.",
        }
        yield "kind", f"The six hexes round a unit are its zone of control. {effect[rule.kind]}"
        yield "enter", enter and f"Entering one costs {points(enter)} more."
        yield "leave", leave and f"Leaving one costs {points(leave)} more."
        may = "may" if slips_between_zones(self._settings) else "may not"
        yield (
            "zone_to_zone",
            rule.kind != "locking" and f"A unit {may} move straight from one to another.",
        )
        yield "without", rule.without and f"These have no zone: {listed(rule.without)}."

    def _stacking(self) -> Iterator[Line]:
        rule = self._settings.stacking

        def most(limit: int) -> str:
            return counted(limit, *COUNTED[rule.counts]) if limit else "any number of units"

        yield "limit", f"After any move, retreat or advance, a hex may hold {most(rule.limit)}."
        for side, limit in rule.by_side.items():
            yield "by_side", f"The {self._side(side)} side may stack {most(limit)}."
        for kind, limit in rule.by_terrain.items():
            yield "by_terrain", f"In {kind} the limit is {most(limit)}."
        yield "free", rule.free and f"These do not count: {listed(rule.free)}."
        yield "pass_through", f"Units may {'not ' * (not rule.pass_through)}move through friends."

    def _attacks(self) -> Iterator[Line]:
        rule = self._settings.attacks
        yield (
            "who",
            (
                "In its combat phase a side attacks enemy hexes with units next to them. No unit "
                "attacks, or is attacked, twice in a phase, and the units in a hex defend together."
            ),
        )
        yield (
            "compulsory",
            (
                "Every unit that begins the phase in contact with the enemy must attack, and every "
                "enemy in contact must be attacked. No attack may make another of these "
                "impossible, "
                "and one that cannot be made lapses."
                if rule.compulsory
                else "No attack is compulsory."
            ),
        )
        yield (
            "several_hexes",
            (
                "One attack may be made on several hexes, by units that are next to them all."
                if rule.several_hexes
                else "An attack is made on one hex."
            ),
        )
        yield "stacks_together", rule.stacks_together and "The units in a hex attack together."

    def _combat(self) -> Iterator[Line]:
        rule = self._settings.combat
        how = (
            "divided by the defence, and rounded for the defender,"
            if rule.table == "odds"
            else "less the defence"
        )
        yield "table", f"The attack strength {how} gives the column of the combat table."
        dice = counted(rule.dice, "die", "dice") + f" of {rule.faces} faces" * (rule.faces != 6)
        yield "dice", f"Roll {dice}{', numbered from 0' * rule.from_zero}."
        ends = {"lowest": "uses the lowest column", "highest": "uses the highest column"}
        ends["forbidden"] = "is not allowed, unless it is compulsory"
        for end, value in (("below", rule.below), ("above", rule.above)):
            yield (
                end,
                f"An attack {end} the table "
                f"{ends.get(value.lower(), f'is {value.upper()}, with no roll')}.",
            )
        start = "that column" if rule.shifts_from == "table" else "the true odds"
        yield "shifts_from", f"Where such an attack uses an end column, shifts count from {start}."
        yield "may_lower", rule.may_lower and "The attacker may choose a lower column."
        each, _, way = rule.rounding.rpartition("-")
        rounding = (
            "kept"
            if way == "keep"
            else f"rounded {way} {'unit by unit' if each else 'in the total'}"
        )
        yield "rounding", f"Fractions of strength are {rounding}."
        yield (
            "terrain",
            (
                "The defender has only the best terrain effect of each kind."
                if rule.terrain == "best"
                else "The effects of terrain add up."
            ),
        )
        who = (
            "all the adjacent attackers cross one"
            if rule.hexsides == "all"
            else "any attacker crosses it"
        )
        yield "hexsides", f"A hexside helps the defender if {who}."
        yield (
            "other_tables",
            rule.other_tables
            and f"The attacker may choose another table: {listed(rule.other_tables, 'or')}.",
        )

    def _results(self) -> Iterator[Line]:
        yield "order", "Losses are taken before retreats, and the defender's before the attacker's."
        for code in self._codes:
            name = self._outcomes[code].name
            yield code, f"{code}{f' ({name})' * bool(name)}: {self._outcomes.meaning(code)}."

    def _steps(self) -> Iterator[Line]:
        rule = self._settings.steps
        yield (
            "per_unit",
            (
                f"A unit has {counted(rule.per_unit, 'step')} unless its counter says "
                "otherwise, and is "
                "eliminated when it has lost them all. The owner chooses which units lose steps."
            ),
        )
        yield (
            "spread",
            rule.spread and "None may be eliminated while another could be reduced instead.",
        )

    def _retreat(self) -> Iterator[Line]:
        rule = self._settings.retreat
        yield (
            "path",
            (
                "Each hex of a retreat is one farther from where the unit stood. It cannot "
                "pass enemy "
                "units or closed terrain, or end overstacked."
            ),
        )
        yield "chosen_by", f"The {rule.chosen_by} chooses the way."
        zones = {
            "blocked": "bar it",
            "step": "cost a step for each hex",
            "open": "do not hinder it",
        }
        yield "zones", f"Enemy zones of control {zones[rule.zones]}."
        yield (
            "friends_cancel_zones",
            rule.friends_cancel_zones and "A friend in a hex cancels a zone there.",
        )
        yield (
            "displace",
            rule.displace
            and "A unit with nowhere else to go pushes a friend back one hex, and so may that one.",
        )
        fate = "is eliminated" if rule.trapped == "eliminated" else "stays, and loses a step"
        yield "trapped", f"A unit that cannot retreat {fate}."

    def _advance(self) -> Iterator[Line]:
        rule = self._settings.advance
        beyond = f", and up to {_hexes(rule.hexes - 1)} beyond" * (rule.hexes > 1)
        yield (
            "hexes",
            (
                f"Attackers may advance into a hex that the defenders have left{beyond}, "
                "whatever zones of control lie there."
                if rule.hexes
                else "There is no advance after combat, unless a result gives one."
            ),
        )
        for kind, far in rule.by_type.items():
            yield "by_type", f"Units of the type {kind} may advance {_hexes(far)}."
        yield "along_retreat", rule.along_retreat and "They may follow the path of a retreat."
        yield "units", rule.units and f"At most {counted(rule.units, 'unit')} may advance."
        yield (
            "defender",
            rule.defender and "Defenders may likewise take a hex that the attackers have left.",
        )

    def _artillery(self) -> Iterator[Line]:
        rule = self._settings.artillery
        if not rule.ranged and not rule.defensive:
            return
        yield (
            "ranged",
            rule.ranged and "A unit with a range of 2 or more may attack from that distance.",
        )
        yield (
            "alone",
            rule.ranged
            and (
                f"It {'needs no' if rule.alone else 'needs a'} friend to attack from next to "
                "the target."
            ),
        )
        yield (
            "harmless",
            rule.harmless and f"With none, {listed(rule.harmless, 'or')} has no effect.",
        )
        yield (
            "engaged",
            f"It {'may' if rule.engaged else 'cannot'} fire at a distance when next to an enemy.",
        )
        yield (
            "suffers",
            f"At a distance it {'shares' if rule.suffers else 'does not share'} the "
            "attackers' losses and retreats.",
        )
        yield (
            "defensive",
            rule.defensive
            and (
                "Once in each enemy combat phase, artillery that has not been attacked may add its "
                "strength to the defence of a hex in range."
            ),
        )
        may = "may" if rule.against_bombardment else "cannot"
        yield (
            "against_bombardment",
            rule.defensive and f"It {may} answer an attack made only from a distance.",
        )

    def _air(self) -> Iterator[Line]:
        rule = self._settings.air
        if not rule.points:
            return
        yield from self._incomes("air points", rule.points, rule.carry_over)
        effects = {
            "strength": "adds {} to the strength",
            "shift": "shifts the column by {}",
            "die": "modifies the roll by {}",
        }
        yield (
            "effect",
            f"Each point spent on a combat {effects[rule.effect].format(rule.value)}, in "
            "its owner's favour.",
        )
        yield "most", rule.most and f"A side may spend {rule.most} on one combat."
        yield (
            "defensive",
            "The defender may spend them too."
            if rule.defensive
            else "Only the attacker spends them.",
        )
        yield "alone", rule.alone and "They may attack with no unit."

    def _night(self) -> Iterator[Line]:
        rule = self._settings.night
        if rule.turns:
            yield "turns", f"It is night {_turns(rule.turns)}."
            yield from self._effects("At night a unit", rule)

    def _weather(self) -> Iterator[Line]:
        rule, spells = self._settings.weather, []
        for turn, names in enumerate(rule.by_turn, 1):
            if turn == 1 or names != rule.by_turn[turn - 2]:
                rolled = (
                    f"by a die, from 1 up, {', '.join(names)}" if len(set(names)) > 1 else names[0]
                )
                spells.append(f"from turn {turn}, {rolled}")
        yield "by_turn", spells and f"The weather is: {'; '.join(spells)}."
        for kind, effects in rule.kinds.items():
            yield from (
                (f"kinds.{kind}.{name}", text)
                for name, text in self._effects(f"In {kind} a unit", effects)
            )

    def _demoralisation(self) -> Iterator[Line]:
        rule = self._settings.demoralisation
        if not rule.at:
            return
        limits = listed([f"{self._side(group)} at {limit}" for group, limit in rule.at.items()])
        yield "at", f"Losses, counted in {rule.counts}, demoralise at once: {limits}."
        yield "first_only", rule.first_only and "Once one side is demoralised, the other cannot be."
        yield "loses", rule.loses and "A side that is demoralised loses the game."
        yield from self._effects("A demoralised unit", rule)

    def _supply(self) -> Iterator[Line]:
        rule = self._settings.supply
        if not rule.sources and not rule.units:
            return
        yield (
            "line",
            "At the start of each phase every unit traces a line of supply, which enemy "
            "units and closed terrain block.",
        )
        for side, places in rule.sources.items():
            yield "sources", f"{self._side(side)} lines lead to {_places(places, 'or')}."
        yield "units", rule.units and f"Friendly {listed(rule.units)} units are sources."
        yield (
            "length",
            f"A line is at most {_hexes(rule.length)} long."
            if rule.length
            else "A line may be of any length.",
        )
        yield (
            "roads",
            rule.roads
            and f"It may lead to a {listed(rule.roads, 'or')}, and then any distance along it.",
        )
        zones = {
            "no": "block it",
            "with-friend": "block it, unless a friend is in the hex",
            "yes": "do not block it",
        }
        yield "through_zones", f"Enemy zones of control {zones[rule.through_zones]}."
        yield from self._effects("Out of supply, a unit", rule)
        fate = "loses a step each turn" if rule.attrition_takes == "step" else "is eliminated"
        yield (
            "attrition",
            rule.attrition
            and f"After {counted(rule.attrition, 'turn')} running out of supply, it {fate}.",
        )

    def _reinforcements(self) -> Iterator[Line]:
        rule = self._settings.reinforcements
        yield (
            "arrival",
            (
                "Reinforcements arrive on their turn in one of their entry hexes. One that "
                "finds no "
                "room may come on later in the movement phase."
            ),
        )
        yield "in_zones", not rule.in_zones and "They cannot arrive in an enemy zone of control."
        way = (
            "wait" if rule.blocked == "wait" else "take the nearest open hex on the edge of the map"
        )
        yield "blocked", f"If the enemy blocks their entry, they {way}."
        yield (
            "pay_entry",
            rule.pay_entry
            and (
                "Each pays for its entry hex, and once more for each unit that came that way "
                "before it."
            ),
        )
        yield "may_delay", rule.may_delay and "They may be held back."

    def _replacements(self) -> Iterator[Line]:
        rule = self._settings.replacements
        if not rule.points:
            return
        yield from self._incomes("replacement points", rule.points, rule.carry_over)
        price = "one point" if rule.cost == "step" else "the strength that it restores"
        yield "cost", f"A unit in supply may regain one step in a phase, for {price}."
        for side, places in rule.hexes.items():
            yield (
                "hexes",
                f"Eliminated {self._side(side)} units may return at "
                f"{_places(places, 'or')}, if that is in supply and not in enemy hands.",
            )
        yield "in_zones", not rule.in_zones and "None can be taken in an enemy zone of control."

    def _victory(self) -> Iterator[Line]:
        rule = self._settings.victory
        for each in rule.hexes:
            who = f"the {self._side(each.side)} side" if each.side else "a side"
            when = "each turn" if each.each_turn else "the game"
            yield (
                "hexes",
                f"At the end of {when}, {who} scores {each.points:g} for each hex of "
                f"{_places(each.at, 'and')} that it holds.",
            )
            if each.held_by:
                yield "hexes", f"The {self._side(each.held_by)} side holds those that start empty."
        yield "hexes", rule.hexes and "A hex is held by the side that was last in it."
        yield (
            "losses",
            rule.losses
            and f"Enemy losses, counted in {rule.losses_count}, score {rule.losses:g} each.",
        )
        for side, places in rule.exits.items():
            yield (
                "exits",
                f"{self._side(side)} units may leave the map at {_places(places, 'or')}, "
                "for one more movement point.",
            )
        yield (
            "exit_points",
            rule.exits
            and rule.exit_points
            and f"Counted in {rule.exits_count}, they score {rule.exit_points:g} each.",
        )
        for side, start in rule.start.items():
            yield "start", f"The {self._side(side)} side starts with {start:g}."
        yield from ((f"goals.{at}", self._goal(goal)) for at, goal in enumerate(rule.goals))
        yield (
            "margin",
            f"At the end of the last turn, a side wins with a lead of {max(1, rule.margin)} "
            "or more.",
        )
        yield (
            "otherwise",
            f"Otherwise the {self._side(rule.otherwise)} side wins."
            if rule.otherwise
            else "Otherwise it is a draw.",
        )
        yield from (
            ("levels", f"A lead of {lead} is {name}.") for name, lead in rule.levels.items()
        )

    def _reminders(self) -> Iterator[Line]:
        yield "points", "The players apply special rules by override, and can give points so too."
        yield from (
            (str(at), self.reminder(each)) for at, each in enumerate(self._settings.reminders)
        )

    def reminder(self, reminder: Reminder) -> str:
        when = [
            self._side(reminder.side),
            reminder.phase and f"{reminder.phase} phase",
            _turns(reminder.turns) if reminder.turns else "every turn",
        ]
        return (
            f"{' '.join(reminder.text.split())} (Shown: {' '.join(filter(None, when))}. The "
            "players apply it by override.)"
        )

    def _goal(self, goal: Goal) -> str:
        some = f"{goal.hold_any} of " * bool(goal.hold_any)
        tests = [
            goal.hold and f"it holds {some}{_places(goal.hold, 'and')}",
            goal.losses and f"the enemy's losses reach {goal.losses}",
            goal.exited
            and f"{goal.exited} of its {self._settings.victory.exits_count} has left the map",
            goal.points and f"it has {goal.points} points",
        ]
        when = {
            "at-once": "at once",
            "end-of-turn": "at the end of a turn",
            "end-of-game": "at the end of the game",
        }
        return (
            f"The {self._side(goal.side)} side wins {when[goal.when]} if "
            f"{listed([t for t in tests if isinstance(t, str)])}."
        )

    def _effects(self, who: str, effects: Effects) -> Iterator[Line]:
        if effects.sides:
            who += f" of the {listed([*map(self._side, effects.sides)], 'or')} side"
        for name, what in (("movement", "allowance"), ("attack", "attack"), ("defense", "defence")):
            if (multiple := getattr(effects, name)) != 1:
                yield name, f"{who} has its {what} multiplied by {share(multiple)}."
        for name, words in (("shift", "attacks"), ("shift_against", "is attacked")):
            if shift := getattr(effects, name):
                yield (
                    name,
                    f"{who} {words} {counted(abs(shift), 'column')} to the "
                    f"{'left' if shift < 0 else 'right'}.",
                )
        yield "die", effects.die and f"{who} attacks with {effects.die:+} to the roll."
        yield "one_hex_only", effects.one_hex_only and f"{who} moves only one hex."
        for name, words in _FORBIDDEN.items():
            yield name, not getattr(effects, name, True) and f"{who} {words}."

    def _incomes(
        self, what: str, points: Mapping[str, Sequence[int]], kept: bool
    ) -> Iterator[Line]:
        for side, numbers in points.items():
            each = ", ".join(map(str, numbers[:-1]))
            income = (
                f"from turn 1: {each}, and then {numbers[-1]} a turn"
                if each
                else f"{sum(numbers)} a turn"
            )
            yield "points", f"{self._side(side)} {what}, {income}."
        yield "carry_over", f"Points that are not spent in a turn are {'kept' if kept else 'lost'}."

    def _side(self, key: str) -> str:
        return self._sides.get(key, key)


_FORBIDDEN = {
    "may_attack": "cannot attack",
    "may_advance": "cannot advance after combat",
    "may_enter_zones": "cannot enter an enemy zone of control",
    "artillery": "cannot fire at a distance",
    "air": "has no help from the air",
    "zone": "has no zone of control",
}


def _turns(turns: Sequence[int]) -> str:
    return f"on turn{'s' * (len(turns) > 1)} {listed([*map(str, turns)])}"


def _hexes(number: int) -> str:
    return counted(number, "hex", "hexes")


def _places(places: Sequence[str], last: str) -> str:
    edges = ("north", "south", "east", "west")
    return listed(
        [f"the {word.lower()} edge" if word.lower() in edges else word for word in places], last
    )
