"""A row of units.csv and a row of terrain.csv, as their files state them."""

from typing import Annotated

from msgspec import Meta, Struct

from hexside.components.kit import Count
from hexside.games.classic.settings import Few, Number, Places, SideId, Words
from hexside.hexes.labels import Hex

Name = Annotated[str, Meta(max_length=100)]


class Counter(Struct, kw_only=True, forbid_unknown_fields=True):
    """A row of units.csv. A cell such as 4-3-6 or 6-4 under `factors` gives all three values."""

    id: str
    """One word or number, by which orders name it."""
    side: SideId
    """Whose it is."""
    name: Name = ""
    """What the log calls it."""
    label: Name = ""
    """What is printed on it, if not its name."""
    type: Name = "infantry"
    """Any word. Infantry, cavalry, artillery, armour, mechanized, hq and others have a symbol."""
    size: Name = ""
    """The mark above the symbol, such as XX, or a word such as division."""
    formation: Name = ""
    """Units of one formation share a stripe, and can be demoralised together."""
    attack: Count | None = None
    """Its strength in attack."""
    defense: Count | None = None
    """Its strength in defence, if that differs."""
    movement: Annotated[int, Meta(ge=0, le=99)] | None = None
    """Its movement allowance."""
    steps: Annotated[int, Meta(ge=1, le=12)] | None = None
    """Unless stated, 2 if it has a reduced side."""
    reduced_attack: Count | None = None
    """Its attack with one step left."""
    reduced_defense: Count | None = None
    """Its defence with one step left."""
    reduced_movement: Annotated[int, Meta(ge=0, le=99)] | None = None
    """Its movement with one step left."""
    range: Annotated[int, Meta(ge=0, le=99)] = 0
    """With 2 or more, it is artillery."""
    barrage: Count | None = None
    """Its attack at a distance, if that differs."""
    support: Count | None = None
    """What it adds to a defence in range, if not its barrage."""
    mobility: Name = ""
    """It pays the terrain chart's column `movement_NAME`. Unless stated, the name is its type."""
    stacking: Few = 1
    """Its stacking points."""
    points: Count | None = None
    """Its worth where losses are counted in points; unless stated, its strength."""
    zone: bool = True
    """It has a zone of control."""
    hex: Hex = ""
    """Where it starts, in a scenario that places no units itself."""
    arrives: Count = 0
    """Or the turn on which it arrives."""
    entry: Places = ()
    """And where."""


class Stated(Counter, kw_only=True):
    """A unit as a case or an override states it. What is left out is the plainest."""

    reduced: bool = False
    lost: Few = 0
    eliminated: bool = False
    exited: bool = False
    supplied: bool = True
    isolated: Few = 0
    demoralised: bool = False
    moved: bool = False
    attacked: bool = False
    defended: bool = False


class TerrainRow(Struct, kw_only=True, forbid_unknown_fields=True):
    """A row of terrain.csv. A column `movement_TYPE` gives one type of unit its own costs."""

    terrain: str
    """A kind of hex, hexside or road."""
    movement: str = ""
    """The cost to enter a hex, cross a hexside or follow a road: 2, 1/2, +1 or closed."""
    stop: bool = False
    """A unit that enters it, or crosses it, must stop."""
    defense: str = ""
    """The defenders' strength is multiplied (x2) or added to (+2)."""
    attack: str = ""
    """The strength of units that attack into it or across it is multiplied (1/2), or `closed`."""
    shift: str = ""
    """Columns by which an attack shifts: -1 or 1L is one to the left."""
    die: str = ""
    """Added to the roll."""
    zones: bool | None = None
    """Zones of control reach into it or across it. Unless stated, they do if it is not closed."""
    blocks_sight: bool = False
    """Artillery cannot fire over it."""
    rule: Number = ""
    """Your own number for this rule."""
    text: Words = ""
    """Your own wording."""
