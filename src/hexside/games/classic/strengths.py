"""The strength of each side in a combat, and what shifts its column or modifies its roll."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, prod

from hexside.core.ruling import Item
from hexside.games.classic.attackers import Battle, barrage_of, is_close, support_of
from hexside.games.classic.position import Play
from hexside.games.classic.reach import share
from hexside.games.classic.terrain import Kind
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally

Strength = Fraction | int


def figure(number: Strength) -> float:
    return int(number) if number == int(number) else round(float(number), 2)


class Combat:
    def __init__(self, play: Play, side: str, battle: Battle) -> None:
        self.play, self.side, self.battle = play, side, battle
        self.attackers = play.present(battle.attackers)
        self.close = [unit for unit in self.attackers if is_close(play, unit, battle.targets)]
        self.defenders = [unit for where in battle.targets for unit in play.stack(where)]
        self.items: list[Item] = []
        self.cover: Strength = 1
        """What terrain has multiplied the defenders by, taken together."""
        self._rule = play.settings.combat
        self._ground = {where: self._protection(where) for where in battle.targets}

    def attack(self) -> Strength:
        total: Strength = 0
        for unit in self.attackers:
            if unit in self.close:
                strength = self._count(
                    "Attack", unit, unit.attack, "combat.strength", unit.path("attack")
                )
            else:
                paths = [
                    "artillery.ranged",
                    *(f"units.{unit.id}.{v}" for v in ("range", "barrage")),
                ]
                paths += [unit.path("attack")] * (unit.barrage is None)
                paths += ["artillery.engaged"] * self.play.is_engaged(unit)
                strength = self._count("Barrage", unit, barrage_of(unit), *paths)
            strength = self._burdened(unit, strength, "attack")
            for kind in self._hindrances(unit):
                strength = self._scale(
                    strength, kind.attack, kind.name, f"terrain.{kind.key}.attack"
                )
            total += self._round(strength, "each-")
        return self._round(total + self._air("Attack", self.battle.air), "")

    def defense(self) -> Strength:
        play, total, printed, covered = self.play, Fraction(0), 0, Fraction(0)
        singly = self._rule.rounding.startswith("each-")
        for where, kinds in self._ground.items():
            stack: Strength = 0
            multiples = self._chosen([k for k in kinds if k.defense != 1], "defense", 1)
            for unit in play.stack(where):
                if unit.id in play.tracks.defended:
                    self._remark(
                        f"{_name(unit)} has defended already, and adds nothing", "attacks.who"
                    )
                    continue
                own = self._count(
                    "Defence", unit, unit.defense, "combat.strength", unit.path("defense")
                )
                own = self._burdened(unit, own, "defense")
                stack += self._round(self._covered(own, multiples), "each-") if singly else own
            stack = stack if singly else self._covered(stack, multiples)
            for kind in self._chosen([kind for kind in kinds if kind.bonus], "bonus", 1):
                self._item(
                    f"Defence: {kind.name}", f"{kind.bonus:+}", f"terrain.{kind.key}.defense"
                )
                stack += kind.bonus
            total += stack
            printed += (own_values := sum(unit.defense for unit in play.stack(where)))
            covered += own_values * prod(kind.defense for kind in multiples)
        self.cover = covered / printed if printed else 1
        for gun in play.present(self.battle.guns):
            paths = "artillery.defensive", f"units.{gun.id}.support"
            total += self._count("Defensive fire", gun, support_of(gun), *paths)
        return self._round(total + self._air("Defence", self.battle.air_defense), "")

    def modifiers(self, what: str, better: int) -> Tally:
        """The `shift` or the `die` modifier. `better` is the sign that helps the attacker."""
        play, tally = self.play, Tally()
        by_hex = [
            self._chosen([kind for kind in kinds if getattr(kind, what)], what, -better)
            for kinds in self._ground.values()
        ]
        for kind in min(by_hex, key=lambda kinds: better * sum(getattr(k, what) for k in kinds)):
            tally.add(getattr(kind, what), kind.name, *play.law.cite(f"terrain.{kind.key}.{what}"))
        for units, setting in ((self.attackers, what), (self.defenders, f"{what}_against")):
            burdens = {burden.path: burden for unit in units for burden in play.burdens(unit)}
            for path, name, effects in burdens.values():
                if amount := getattr(effects, setting, 0):
                    whose = "Attackers" if setting == what else "Defenders"
                    tally.add(amount, f"{whose}: {name}", *play.law.cite(f"{path}.{setting}"))
        air = play.settings.air
        for points, sign in ((self.battle.air, better), (self.battle.air_defense, -better)):
            if points and air.effect == what:
                whose = "Attacker" if sign == better else "Defender"
                tally.add(sign * points * air.value, f"{whose}'s air", *play.law.cite(*_AIR))
        return tally

    def amendments(self) -> Iterator[str]:
        """Errata and house rules that bear on it, even by taking an effect away."""
        play, board = self.play, self.play.board
        kinds = {kind for where in self.battle.targets for kind in board.terrain[where]}
        kinds.update(
            kind
            for u in self.close
            for h in self.battle.targets
            for kind in board.hexside(u.hex, h)
        )
        columns = ("defense", "attack", "shift", "die")
        yield from play.law.amended(*(f"terrain.{k}.{c}" for k in sorted(kinds) for c in columns))
        for unit in self.attackers:
            yield from play.lifted(unit, "attack", "may_attack", "shift", "die")
        for unit in self.defenders:
            yield from play.lifted(unit, "defense", "shift_against")

    def _protection(self, where: Hex) -> list[Kind]:
        """The terrain of a hex, and of the hexsides that count for it."""
        terrain = self.play.charts.terrain
        sides = [
            [
                k
                for k in terrain.between(unit.hex, where)
                if k.defense != 1 or k.bonus or k.shift or k.die
            ]
            for unit in self.close
        ]
        if self._rule.hexsides == "all":
            crossed = min(sides, key=_shelter_of, default=[])
        else:
            crossed = list({kind.key: kind for side in sides for kind in side}.values())
        if any(sides) and not all(sides):
            helps = "helps" if crossed else "does not help"
            self._remark(f"A hexside that only some attackers cross {helps}", "combat.hexsides")
        return [*terrain.at(where), *crossed]

    def _hindrances(self, unit: Unit) -> list[Kind]:
        terrain, targets = self.play.charts.terrain, self.battle.targets
        kinds = [kind for where in targets for kind in terrain.at(where)]
        if unit in self.close:
            kinds += [kind for where in targets for kind in terrain.between(unit.hex, where)]
        distinct = {kind.key: kind for kind in kinds if kind.attack not in (0, 1)}
        return self._chosen(list(distinct.values()), "attack", -1)

    def _chosen(self, kinds: list[Kind], what: str, sign: int) -> list[Kind]:
        """All of them, or the one that is best for the defender."""
        if len(kinds) < 2:
            return kinds
        best = self._rule.terrain == "best"
        self._remark(
            "Only the best terrain counts" if best else "Terrain adds up", "combat.terrain"
        )
        return [max(kinds, key=lambda kind: sign * getattr(kind, what))] if best else kinds

    def _count(self, role: str, unit: Unit, strength: int, *paths: str) -> Strength:
        self._item(f"{role}: {_name(unit)}", f"{strength:+}", *paths)
        return strength

    def _burdened(self, unit: Unit, strength: Strength, what: str) -> Strength:
        for path, name, effects in self.play.burdens(unit):
            if (multiple := getattr(effects, what)) != 1:
                strength = self._scale(
                    strength, share(multiple), name.capitalize(), f"{path}.{what}"
                )
        return strength

    def _covered(self, strength: Strength, kinds: list[Kind]) -> Strength:
        for kind in kinds:
            strength = self._scale(strength, kind.defense, kind.name, f"terrain.{kind.key}.defense")
        return strength

    def _air(self, role: str, points: int) -> int:
        air = self.play.settings.air
        if not points or air.effect != "strength":
            return 0
        self._item(f"{role}: air", f"{points * air.value:+}", *_AIR)
        return points * air.value

    def _scale(self, strength: Strength, multiple: Fraction, label: str, path: str) -> Strength:
        change = f"{figure(strength)} becomes {figure(strength * multiple)}"
        self._item(f"{label}, x{multiple}", change, path)
        return strength * multiple

    def _round(self, strength: Strength, when: str) -> Strength:
        """Rounding down never takes a strength to nothing."""
        how = self._rule.rounding
        if strength == int(strength) or how == "keep" or not how.startswith(when):
            return strength
        whole = ceil(strength) if how.endswith("up") else max(1, floor(strength))
        self._item("Rounded", f"{figure(strength)} becomes {whole}", "combat.rounding")
        return whole

    def _item(self, label: str, value: str, *paths: str) -> None:
        self.items.append(Item(label, value, self.play.law.cite(*paths)))

    def _remark(self, label: str, path: str) -> None:
        if all(item.label != label for item in self.items):
            self._item(label, "", path)


_AIR = ("air.effect", "air.value", "air.points")


def _shelter_of(kinds: Sequence[Kind]) -> tuple[object, ...]:
    return bool(kinds), max(((k.defense, k.bonus, -k.shift, abs(k.die)) for k in kinds), default=())


def _name(unit: Unit) -> str:
    return unit.name or unit.id
