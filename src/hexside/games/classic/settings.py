"""Every choice that game.toml can make. A section is one rule, and has a default for everything."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from hexside.components.kit import Count, Section, Turn
from hexside.hexes.labels import Hex

Few = Annotated[int, Meta(ge=0, le=12)]
Shift = Annotated[int, Meta(ge=-12, le=12)]
Total = Annotated[int, Meta(ge=0, le=99_999)]
Points = Annotated[float, Meta(ge=-9999, le=9999)]
Cost = Annotated[float, Meta(ge=0, le=99)]
Multiplier = Annotated[float, Meta(ge=0, le=10)]
Number = Annotated[str, Meta(max_length=24)]
Words = Annotated[str, Meta(max_length=4000)]

SideId = Annotated[str, "side"]
Types = tuple[Annotated[str, "type"], ...]
Roads = tuple[Annotated[str, "road"], ...]
Code = Annotated[str, "result"]
WeatherName = Annotated[str, "weather"]
Group = Annotated[str, "group"]
"""A side or a formation."""
Places = tuple[Hex, ...]
"""Hexes, place names, kinds of terrain, or the edges: north, south, east and west."""
ByTurn = Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(max_length=999)]
"""A number for turn 1, turn 2 and so on. The last one holds for all later turns."""

PhaseKind = Literal["reinforcements", "replacements", "movement", "combat", "supply"]
Measure = Literal["strength", "steps", "units", "points"]


class Wording(Section, frozen=True, kw_only=True):
    rule: Number = ""
    """Your own number for this rule, such as 6.2. Rulings cite it."""
    text: Words = ""
    """Your own wording. Without it, the rulebook words the rule from the settings."""


class Chapter(Wording, frozen=True, kw_only=True):
    cites: dict[str, Wording] = {}
    """A number and wording for single settings of this section, by the setting's name."""


class Restriction(Chapter, frozen=True, kw_only=True):
    warn: bool = False
    """Warn of a breach of this rule, and do not refuse it."""


class Effects(Restriction, frozen=True, kw_only=True):
    """What night, weather, demoralisation or lack of supply does to a unit."""

    movement: Multiplier = 1
    """Its movement allowance is multiplied by this."""
    attack: Multiplier = 1
    """Its attack strength is multiplied by this."""
    defense: Multiplier = 1
    """Its defence strength is multiplied by this."""
    shift: Shift = 0
    """Columns by which its attacks shift; -1 is one to the left."""
    shift_against: Shift = 0
    """Columns by which attacks on it shift; 1 is one to the right."""
    die: Shift = 0
    """Added to the roll in its attacks."""
    one_hex_only: bool = False
    """It moves one hex only, save in a phase of road or rail movement."""
    may_attack: bool = True
    """It may attack."""
    may_advance: bool = True
    """It may advance after combat."""
    may_enter_zones: bool = True
    """It may move into an enemy zone of control."""
    artillery: bool = True
    """It may fire at a distance."""
    air: bool = True
    """Air points may help it."""
    sides: tuple[SideId, ...] = ()
    """The sides that suffer these effects; both, if none is named."""


class Phase(Section, frozen=True, kw_only=True):
    kind: PhaseKind = "movement"
    """What is done in it."""
    side: SideId = ""
    """Whose it is. A run of phases with no side is played by one side and then by the other."""
    name: Annotated[str, Meta(max_length=60)] = ""
    """What your rules call it, such as Panzer movement."""
    types: Types = ()
    """Only units of these types move or attack in it."""
    along: Roads = ()
    """Units move only along these roads or railways."""
    allowance: Annotated[int, Meta(ge=0, le=99)] = 0
    """Every unit that can move has this movement allowance in it; 0 for the unit's own."""
    most: Count = 0
    """The most units that move or hold in it; 0 for no limit."""
    turns: tuple[Turn, ...] = ()
    """It is played only on these turns."""


class Sequence(Chapter, frozen=True, kw_only=True):
    """The order of play."""

    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=40)] = (
        Phase(kind="movement"),
        Phase(kind="combat"),
    )
    """The phases of a turn, in order."""
    turns: Turn = 10
    """The length of a game with no scenarios. In an erratum or a house rule, of every scenario."""
    names: tuple[str, ...] = ()
    """The date or hour of each turn, from the first."""


class Movement(Chapter, frozen=True, kw_only=True):
    """Moving. The costs are in the terrain chart."""

    one_hex: bool = True
    """A unit may always move one hex, whatever it costs, unless the way is closed."""
    rounding: Literal["down", "up"] = "down"
    """How a multiplied allowance is rounded."""


class Zones(Restriction, frozen=True, kw_only=True):
    """Zones of control."""

    kind: Literal["none", "stop", "cost", "locking"] = "stop"
    """A unit must stop in an enemy zone, or only pay for it, or stop and never move out."""
    enter: Cost = 0
    """Extra movement points to enter an enemy zone. With `cost` and no costs given, 1."""
    leave: Cost = 0
    """Extra movement points to leave an enemy zone."""
    zone_to_zone: bool | None = None
    """A unit may move straight from one enemy zone to another. Unless stated, only with `cost`."""
    without: Types = ()
    """Types of unit that have no zone."""


class Stacking(Restriction, frozen=True, kw_only=True):
    """How much a hex holds, at the end of any move, retreat or advance."""

    limit: Count = 1
    """The most in one hex; 0 for no limit. A lone unit always fits."""
    counts: Literal["units", "steps", "strength", "stacking"] = "units"
    """What is counted. `stacking` is that column of the counters."""
    by_side: dict[SideId, Count] = {}
    """A side's own limit."""
    by_terrain: dict[Annotated[str, "terrain"], Count] = {}
    """The limit in a kind of terrain."""
    free: Types = ()
    """Types of unit that do not count."""
    pass_through: bool = True
    """Units may move through hexes that hold friends."""


class Attacks(Restriction, frozen=True, kw_only=True):
    """Who may attack whom, and who must."""

    compulsory: bool = False
    """Every unit in an enemy zone must attack, and every enemy in your zones must be attacked."""
    several_hexes: bool = False
    """One attack may be made on several hexes, if every attacker is next to them all."""
    stacks_together: bool = False
    """The units in a hex must all attack together."""


class Combat(Restriction, frozen=True, kw_only=True):
    """How the combat table is read."""

    table: Literal["odds", "differential"] = "odds"
    """Whether its columns are attack divided by defence, or attack less defence."""
    dice: Annotated[int, Meta(ge=1, le=3)] = 1
    """How many dice are added up."""
    faces: Annotated[int, Meta(ge=2, le=20)] = 6
    """The faces of each die."""
    from_zero: bool = False
    """The faces are numbered from 0."""
    below: Number = "lowest"
    """An attack below the table: `lowest` column, `forbidden`, or a result such as AE."""
    above: Number = "highest"
    """An attack above the table: `highest` column, or a result such as DE."""
    shifts_from: Literal["table", "odds"] = "table"
    """Shifts for an attack beyond the table start at its end, or at the true odds. They always
    start at the true odds where `below` or `above` gives a result or forbids the attack."""
    may_lower: bool = False
    """The attacker may choose a lower column."""
    rounding: Literal["down", "up", "keep", "each-down", "each-up"] = "down"
    """Fractions of strength are rounded in the total, or kept, or rounded unit by unit."""
    terrain: Literal["best", "all"] = "best"
    """The defender has only the best terrain effect of each kind, or all of them together."""
    hexsides: Literal["all", "any"] = "all"
    """A hexside helps the defender if all the adjacent attackers cross it, or if any does."""
    other_tables: Annotated[tuple[str, ...], Meta(max_length=6)] = ()
    """More combat tables that the attacker may choose, by the names of their files."""


class Outcome(Wording, frozen=True, kw_only=True):
    """What a code of the combat table does. With nothing stated, it has no effect."""

    name: Annotated[str, Meta(max_length=60)] = ""
    """What your rules call it, such as Exchange."""
    eliminate: Literal["nobody", "attacker", "defender", "both"] = "nobody"
    """Whose units in the combat are all eliminated."""
    attacker_steps: Few = 0
    """Steps that the attacker loses."""
    defender_steps: Few = 0
    """Steps that the defender loses."""
    exchange: Literal["no", "equal", "half", "weaker"] = "no"
    """The attacker loses at least the strength that the defender does, or half of it; or the
    weaker side is eliminated and the other loses as much."""
    with_terrain: bool = False
    """In an exchange, the defenders count as terrain has multiplied them."""
    attacker_retreat: Few = 0
    """Hexes that the attackers retreat."""
    defender_retreat: Few = 0
    """Hexes that the defenders retreat."""
    advance: Few | None = None
    """Hexes that the victors may advance, if not as the advance rule says."""


class Steps(Chapter, frozen=True, kw_only=True):
    """Losing strength a step at a time."""

    per_unit: Annotated[int, Meta(ge=1, le=12)] = 1
    """The steps of a counter that gives neither `steps` nor a reduced side."""
    spread: bool = False
    """No unit in a combat is eliminated while another could be reduced instead."""


class Retreat(Chapter, frozen=True, kw_only=True):
    """Retreating after combat."""

    chosen_by: Literal["owner", "enemy"] = "owner"
    """Who chooses where a unit goes."""
    zones: Literal["blocked", "step", "open"] = "blocked"
    """Enemy zones bar a retreat, or cost a step for each hex, or do not matter."""
    friends_cancel_zones: bool = False
    """A friendly unit in a hex cancels an enemy zone there."""
    displace: bool = False
    """A unit with nowhere else to go pushes a friend back one hex, who may push another."""
    trapped: Literal["eliminated", "step"] = "eliminated"
    """A unit that cannot retreat is eliminated, or stays and loses a step."""


class Advance(Chapter, frozen=True, kw_only=True):
    """Advancing after combat. It ignores zones of control."""

    hexes: Few = 1
    """How far, starting with a hex that the enemy has left; 0 for no advance."""
    by_type: dict[Annotated[str, "type"], Few] = {}
    """How far units of a type may go, if not as far as others."""
    along_retreat: bool = False
    """Victors may follow the path of a retreat as far as it goes."""
    units: Few = 0
    """The most units that advance after one combat; 0 for as many as can stack."""
    defender: bool = False
    """Defenders too may advance, into a hex that the attackers have left."""


class Artillery(Restriction, frozen=True, kw_only=True):
    """Units with a range of 2 or more."""

    ranged: bool = True
    """They may join an attack from a distance."""
    alone: bool = True
    """They may attack with no friend next to the target."""
    harmless: tuple[Code, ...] = ()
    """Results that have no effect when no attacker is next to the target."""
    engaged: bool = False
    """They may fire at a distance even when next to an enemy."""
    suffers: bool = False
    """They share the attacker's losses and retreats even at a distance."""
    defensive: bool = False
    """Once in a phase, each may add its strength to the defence of a hex in range."""
    against_bombardment: bool = False
    """Defensive fire and air points may also answer an attack made only from a distance."""


class Air(Chapter, frozen=True, kw_only=True):
    """Air points, spent on combats."""

    points: dict[SideId, ByTurn] = {}
    """Each side's points on turn 1, turn 2 and so on; the last holds from then on."""
    effect: Literal["strength", "shift", "die"] = "strength"
    """Each point adds strength, shifts the column, or modifies the die in its owner's favour."""
    value: Annotated[int, Meta(ge=1, le=99)] = 1
    """By how much."""
    most: Annotated[int, Meta(ge=0, le=99)] = 0
    """The most points that a side spends on one combat; 0 for no limit."""
    defensive: bool = False
    """The defender may spend them too."""
    alone: bool = False
    """Points that add strength may attack with no unit."""
    carry_over: bool = False
    """Unspent points are kept for later turns."""


class Night(Effects, frozen=True, kw_only=True):
    """Night turns. Unless stated, there is no combat and no entering of enemy zones."""

    turns: tuple[Turn, ...] = ()
    """The turns that are night."""
    may_attack: bool = False
    """Units may attack."""
    may_enter_zones: bool = False
    """Units may move into enemy zones of control."""


class Weather(Chapter, frozen=True, kw_only=True):
    """Weather, by turn."""

    by_turn: Annotated[
        tuple[Annotated[tuple[WeatherName, ...], Meta(min_length=1, max_length=20)], ...],
        Meta(max_length=999),
    ] = ()
    """The weather of turn 1, turn 2 and so on; the last holds from then on. Where a turn has
    several, one for each face of a die, it is rolled for."""
    kinds: dict[WeatherName, Effects] = {}
    """What each kind of weather does. `clear` needs no entry."""


class Demoralisation(Effects, frozen=True, kw_only=True):
    """An army that has lost too much."""

    at: dict[Group, Annotated[int, Meta(ge=1, le=99_999)]] = {}
    """The losses at which a side, or a formation, is demoralised."""
    counts: Measure = "strength"
    """How losses are counted."""
    first_only: bool = False
    """Once one side is demoralised, the other cannot be."""
    loses: bool = False
    """A side that is demoralised loses the game at once."""
    zone: bool = True
    """A demoralised unit keeps its zone of control."""


class Supply(Effects, frozen=True, kw_only=True):
    """Lines of supply, and what the lack of one does. A side with no source needs none."""

    sources: dict[SideId, Places] = {}
    """Where each side's lines lead."""
    units: Types = ()
    """Types of unit that are sources for their side."""
    length: Count = 0
    """The longest line, in hexes; 0 for any length."""
    roads: Roads = ()
    """A line may lead to one of these roads or railways, and then any distance along it."""
    through_zones: Literal["no", "with-friend", "yes"] = "with-friend"
    """Whether a line may pass through an enemy zone of control."""
    zone: bool = True
    """A unit out of supply keeps its zone of control."""
    attrition: Few = 0
    """A unit suffers once it has ended this many turns running out of supply; 0 for never."""
    attrition_takes: Literal["step", "unit"] = "step"
    """What it then loses each turn."""


class Reinforcements(Chapter, frozen=True, kw_only=True):
    """How units arrive. The scenario says which, when and where."""

    blocked: Literal["wait", "nearest"] = "wait"
    """If the enemy blocks every entry hex, a unit waits, or takes the nearest open edge hex."""
    in_zones: bool = True
    """A unit may arrive in an enemy zone of control."""
    pay_entry: bool = False
    """It pays for the entry hex, and once more for each unit that came that way before it."""
    may_delay: bool = False
    """Its owner may hold it back for a later turn."""


class Replacements(Chapter, frozen=True, kw_only=True):
    """Points that restore lost steps to units in supply."""

    points: dict[SideId, ByTurn] = {}
    """Each side's points on turn 1, turn 2 and so on; the last holds from then on."""
    cost: Literal["step", "strength"] = "step"
    """A step costs one point, or the strength that it restores."""
    hexes: dict[SideId, Places] = {}
    """Where eliminated units return, with one step. With none, they do not."""
    in_zones: bool = True
    """Units in enemy zones of control may take replacements."""
    carry_over: bool = False
    """Unspent points are kept for later turns."""


class Objective(Section, frozen=True, kw_only=True):
    at: Places = ()
    """The hexes. Each is held by the side that was last in it."""
    points: Points = 1
    """For each of them."""
    side: SideId = ""
    """Only this side scores for them."""
    held_by: SideId = ""
    """Who holds those that are empty at the start."""
    each_turn: bool = False
    """They score at the end of every turn, and not only of the game."""


class Goal(Wording, frozen=True, kw_only=True):
    """A side wins outright if all that is stated here is so."""

    side: SideId = ""
    """The side that wins."""
    hold: Places = ()
    """It holds these hexes."""
    hold_any: Count = 0
    """This many of them are enough."""
    losses: Total = 0
    """The enemy has lost this much."""
    exited: Total = 0
    """This much of its own has left the map."""
    points: Total = 0
    """It has this many victory points."""
    when: Literal["at-once", "end-of-turn", "end-of-game"] = "at-once"
    """When that is tested."""


class Victory(Chapter, frozen=True, kw_only=True):
    """Who wins: a side that reaches a goal, or else the one with more points at the end."""

    hexes: tuple[Objective, ...] = ()
    """Hexes that are worth points."""
    losses: Points = 1
    """Points for each point of strength, or other measure, that the enemy loses."""
    losses_count: Measure = "strength"
    """How losses are counted. `points` is that column of the counters."""
    exits: dict[SideId, Places] = {}
    """Where each side's units may leave the map, for one more movement point."""
    exit_points: Points = 1
    """Points for each point of strength, or other measure, that leaves."""
    exits_count: Measure = "strength"
    """How units that leave are counted."""
    start: dict[SideId, Points] = {}
    """Points that a side starts with."""
    goals: tuple[Goal, ...] = ()
    """Ways to win outright."""
    margin: Total = 1
    """The lead in points that wins."""
    otherwise: SideId = ""
    """The side that wins if neither has such a lead. With none, it is a draw."""
    levels: dict[str, Total] = {}
    """Names for a win, each with the lead that earns it."""


class Reminder(Wording, frozen=True, kw_only=True):
    """A special rule that the players apply themselves, by override."""

    title: Annotated[str, Meta(max_length=100)] = ""
    """A few words to name it."""
    turns: tuple[Turn, ...] = ()
    """It is shown on these turns; on all, if none is given."""
    phase: str = ""
    """The kind or the name of the phase in which it is shown; in all, if none is given."""
    side: SideId = ""
    """It is shown in this side's phases only."""


class Settings(Section, frozen=True, kw_only=True):
    """The rules in force. A scenario's conditions, an erratum or a house rule can change any."""

    sequence: Sequence = Sequence()
    movement: Movement = Movement()
    terrain: Wording = Wording()
    """The terrain chart as a whole. Each of its rows can have a number and wording too."""
    zones: Zones = Zones()
    stacking: Stacking = Stacking()
    attacks: Attacks = Attacks()
    combat: Combat = Combat()
    results: dict[Code, Outcome] = {}
    """What each code of the combat table does. AE, DE, EX, AR, DR and a few more are known."""
    steps: Steps = Steps()
    retreat: Retreat = Retreat()
    advance: Advance = Advance()
    artillery: Artillery = Artillery()
    air: Air = Air()
    night: Night = Night()
    weather: Weather = Weather()
    demoralisation: Demoralisation = Demoralisation()
    supply: Supply = Supply()
    reinforcements: Reinforcements = Reinforcements()
    replacements: Replacements = Replacements()
    victory: Victory = Victory()
    reminders: Annotated[tuple[Reminder, ...], Meta(max_length=200)] = ()
    """Special rules that the settings cannot express."""


class Start(Section, frozen=True, kw_only=True):
    """What a scenario or a case can say of the opening position."""

    forces: bool = True
    """In a case: whether the scenario's own units are there."""
    air_points: dict[SideId, Count] = {}
    """Air points in hand."""
    replacement_points: dict[SideId, Count] = {}
    """Replacement points in hand."""
    losses: dict[Group, Total] = {}
    """What a side or a formation has lost so far, for demoralisation and for victory."""
    exited: dict[SideId, Total] = {}
    """What has left the map so far."""
    control: dict[Hex, SideId] = {}
    """Who holds an objective."""


class Conditions(Settings, frozen=True, kw_only=True):
    """A scenario's or a case's [conditions]: settings that differ, and the opening position."""

    start: Start = Start()


class Cell(Section, frozen=True, kw_only=True):
    column: str = ""
    """Its heading, such as 3:1."""
    die: Annotated[int, Meta(ge=-99, le=99)] = 1
    """Its row."""
    result: str = ""
    """What it should read."""
    table: str = "combat"
    """Which table, if there are several."""


class Change(Wording, frozen=True, kw_only=True):
    """An erratum or a house rule: a named change that can be switched off."""

    name: Number = ""
    """One word, by which it is switched."""
    title: Annotated[str, Meta(max_length=100)] = ""
    """A few words to name it."""
    optional: bool = False
    """It is off unless the players choose it."""
    settings: dict[str, Any] = {}
    """The settings that it changes, laid out as in this file."""
    cells: tuple[Cell, ...] = ()
    """The cells of the combat table that it changes."""
    terrain: dict[str, dict[str, Any]] = {}
    """By kind of terrain, the cells of the terrain chart that it changes."""
    units: dict[str, dict[str, Any]] = {}
    """By id, the values of counters that it changes."""
