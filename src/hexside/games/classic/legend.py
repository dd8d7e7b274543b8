"""How the usual kinds of terrain are drawn, so that a folder need not say."""

from typing import Any

from hexside.components.maps import Feature

_USUAL: tuple[tuple[str, str, Any, int], ...] = (
    ("clear open plain plains field fields grass steppe", "#ece8d4", "fill", 2),
    ("hill hills heights high-ground slope ridge", "#dccba0", "fill", 2),
    ("woods wood forest jungle heavy-woods", "#b5cc9c", "woods", 2),
    ("light-woods orchard grove", "#d0dcb2", "woods", 1),
    ("rough broken", "#dcc9a6", "rough", 2),
    ("mountain mountains", "#c4ad8c", "mountain", 2),
    ("marsh swamp bog", "#c6dcd6", "marsh", 2),
    ("desert sand dunes beach", "#f0e0b0", "sand", 2),
    ("scrub brush heath", "#dcdcb0", "scrub", 2),
    ("town village farm chateau", "#e3d6ba", "town", 2),
    ("city", "#d5c2a3", "city", 2),
    ("fort fortress fortification fortified redoubt trench entrenchment", "#5a4a3a", "trench", 2),
    ("minefield mines", "#5a4a3a", "mines", 2),
    ("sea lake water ocean", "#a9cbe3", "sea", 2),
    ("port", "#33506b", "port", 2),
    ("airfield", "#555555", "airfield", 2),
    ("river major-river", "#3f86bd", "along", 5),
    ("stream creek canal minor-river", "#6fa8cf", "along", 2),
    ("escarpment cliff", "#7a5c3a", "escarpment", 2),
    ("road bridge", "#a9793f", "across", 2),
    ("highway", "#b5432e", "highway", 2),
    ("track trail path ford", "#8a6d4a", "track", 2),
    ("rail railway railroad", "#3b3b3b", "rail", 2),
)

USUAL = {
    key: Feature(key.replace("-", " ").capitalize(), colour, draw, width)
    for keys, colour, draw, width in _USUAL
    for key in keys.split()
}


def is_road(feature: Feature) -> bool:
    """It leads across a hexside, where a river runs along it."""
    return feature.draw in ("track", "across", "highway", "rail")
