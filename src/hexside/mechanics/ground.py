"""An owner's own kinds of terrain, which the rules know by how they are drawn."""

from collections.abc import Mapping

from hexside.components.legend import Feature
from hexside.components.restyling import ROADS


def roads_in(legend: Mapping[str, Feature]) -> frozenset[str]:
    return frozenset(kind for kind, feature in legend.items() if feature.draw in ROADS)


def barriers_in(legend: Mapping[str, Feature]) -> frozenset[str]:
    """What lies along a hexside."""
    sides = (kind for kind, each in legend.items() if each.on_hexside and each.draw != "rail")
    return frozenset(sides) - roads_in(legend)
