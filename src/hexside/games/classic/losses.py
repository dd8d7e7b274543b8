"""Losing steps, and the demoralisation that follows from it."""

from hexside.core.ruling import counted
from hexside.games.classic.position import Play
from hexside.games.classic.spelling import key_of
from hexside.games.classic.units import Unit


def take_steps(play: Play, unit: Unit, steps: int, *paths: str, why: str = "") -> None:
    unit = play.units[unit.id]
    if steps >= unit.steps:
        play.log(f"{{unit:name}} is eliminated{why}.", *paths, unit=unit.id)
    else:
        words = f"{{unit:name}} loses {'a step' if steps == 1 else counted(steps, 'step')}{why}."
        play.log(words, *paths, "steps.per_unit", f"units.{unit.id}.steps", unit=unit.id)
    reduce_to(play, unit, max(0, unit.steps - steps))


def reduce_to(play: Play, unit: Unit, steps: int) -> None:
    """Turn a counter over or take it off, and count the loss."""
    left, settings = play.put(unit.with_steps(steps)), play.settings

    def lost(counts: str) -> int:
        return max(0, unit.measure(counts) - left.measure(counts))

    play.add_to("lost", unit.side, lost(settings.victory.losses_count))
    for group in groups_of(unit):
        if group in settings.demoralisation.at:
            play.add_to("morale_losses", group, lost(settings.demoralisation.counts))
    check_morale(play)


def groups_of(unit: Unit) -> tuple[str, ...]:
    formation = key_of(unit.formation)
    return (unit.side, formation) if formation and formation != unit.side else (unit.side,)


def check_morale(play: Play) -> None:
    rule, sides = play.settings.demoralisation, play.setting.sides
    for group, limit in rule.at.items():
        broken, losses = play.tracks.demoralised, play.tracks.morale_losses.get(group, 0)
        spared = rule.first_only and group in sides and play.enemy_of(group) in broken
        if losses >= limit and group not in broken and not spared:
            whose = "The {group:name} side" if group in sides else "The formation {group}"
            words = whose + " has lost {losses}, and is demoralised."
            paths = f"demoralisation.at.{group}", "demoralisation.counts"
            play.log(words, *paths, group=group, losses=losses)
            set_morale(play, group, demoralised=True)


def set_morale(play: Play, group: str, *, demoralised: bool) -> None:
    others = tuple(each for each in play.tracks.demoralised if each != group)
    broken = (*others, group) if demoralised else others
    play.track(demoralised=broken)
    for unit in list(play.units.values()):
        if group in groups_of(unit):
            play.change(unit, demoralised=any(each in broken for each in groups_of(unit)))
