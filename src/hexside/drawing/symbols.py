"""The standard military symbols, each drawn within a box of 22 by 14 about the origin."""

from hexside.drawing.markup import INK, Markup, tag


def _line(course: str) -> Markup:
    return tag("path", d=course)


def _solid(course: str) -> Markup:
    return tag("path", d=course, fill=INK, stroke_width=0.4)


_CROSS = _line("M-11-7L11 7M-11 7L11-7")
_SLASH = _line("M-11 7L11-7")
_TRACK = tag("rect", x=-7.5, y=-3.8, width=15, height=7.6, rx=3.8)
_ROTOR = "M-8-4L8 4V-4L-8 4Z"

SILHOUETTES = {
    "surf-a": "M-18 0H1v-3h1.5v-4h1v2.5H6V0H18l-3.5 2.5-1.5 3H-15l-.5-3.5H-18z"
    "M-13-1.2v-2.6l1.5 1.3h4l1.5 1.3z",
    "surf-b": "M-18 2h4V.4h-2.5v-.8h5.5V2h1.5v-3h1.5v-4.5h.8V-1h1.7v-2.5h2.5V-1h2"
    "v-3h1.2v-4h.8v4H3.5v3H5.5v2.6H7V-.8h6.5V0H10.5v1.4L18 .6l-3.5 4.9H-17z",
    "asw": "M-14 2.5h6V0h3l-.6-3h2.4L-2.5 0H0v-2h.8v-4.5h.8V-2H4.5V1.8H7V.2h4.5V1H9.5"
    "v.7L14 1l-3 4.5H-13z",
    "ssn": "M-18 2l2-.7V-2.5h1.4l1.6 3Q-8-1.2 3-1.2V-6h4.5l.5 4.8H13C19-1.2 19 5.2"
    " 13 5.2H0Q-8 5.2-13 3.5l-1.6 2.5H-16V2.7z",
    "ss": "M-15 3L-4 1.5l1-3h1.5v-4h.8v4H.3V-3h2.5L3.5 1.2 15 .5Q14.5 5 10 5H-12z",
    "cd": "M-10 2h4V0h2v-1.5h1.5l-1-4h.9l1.2 4H1.5L3.5 1.5 11 .5 6.5 5.5H-10z",
    "merchant": "M-17 0h2v-3h1.5v-3h2.5v3h2v4h5v-6h.9v6H6v-6h.9v6H12V-.7h5.5L15 5.5H-15z",
    "amphibious": "M-16 0h2v-4h2v-2.5h.8V-4H-8v4H9l6.5-4.5.8 1L12 1.5 9.5 5.5H-15z"
    "M-4-.8v-2h1.5v-1.5h3v.4H5v.7H.5v.4H3v2z",
    "icbm": "M0-10Q2.3-7 2.3-4V3.5L5 7v1.5L2 7H-2L-5 8.5V7l2.7-3.5V-4Q-2.3-7 0-10z",
    "sac": "M0-9l1.2 2v2L15 3v1.8L1.2-.5 1 5l4 2.5V8.7L0 7.5-5 8.7V7.5L-1 5l-.2-5.5"
    "L-15 4.8V3L-1.2-5v-2z",
}
"""Ships, missiles and bombers stand on the counter with no box, up to 36 wide."""

SYMBOLS = {
    **{name: (_solid(course),) for name, course in SILHOUETTES.items()},
    "mobile": (_TRACK, _solid("M-2.5-2.2L3 0-2.5 2.2z")),
    "self-defence": (_CROSS, _solid("M-11-7h3.5V7H-11z")),
    "supply": (_solid("M-11 2.5H11V7H-11z"),),
    "infantry": (_CROSS,),
    "mechanized": (_CROSS, _TRACK),
    "motorized": (_CROSS, _line("M0-7V7")),
    "airborne": (_CROSS, _line("M-4.4 6q2.2-4 4.4 0q2.2-4 4.4 0")),
    "marine": (_CROSS, _line("M-11 0q1.83-3 3.67 0" + "t3.67 0" * 5)),
    "armour": (_TRACK,),
    "assault-gun": (_TRACK, _line("M-4 0h8M-4-2v4")),
    "cavalry": (_SLASH,),
    "recon": (_SLASH, tag("circle", cx=4, cy=4, r=1.2), tag("circle", cx=8, cy=4, r=1.2)),
    "armoured-recon": (_SLASH, _TRACK),
    "transport": (tag("circle", r=5), _line("M-5 0H5M0-5V5M-3.5-3.5l7 7m0-7l-7 7")),
    "engineer": (_line("M-6 3.2v-6H6v6M0-2.8v6"),),
    "artillery": (tag("circle", r=2.6, fill=INK),),
    "rocket": (tag("circle", cy=3.4, r=1.7, fill=INK), _line("M-4-2l4-3 4 3M-4 1l4-3 4 3")),
    "anti-tank": (_line("M-11 7L0-7 11 7"),),
    "attack-helicopter": (_solid(_ROTOR),),
    "transport-helicopter": (_line(_ROTOR),),
    "air": (_solid("M9 0L2-1-3-6h-2l2 5h-3l-2-2h-1l1 3-1 3h1l2-2h3l-2 5h2l5-5z"),),
    "ship": (_solid("M-9 1h5v-2h2v-4h2v3h3v3h6.5l-3 3.5h-14z"),),
    "hq": (_line("M-11 7v4.5"), tag("text", "HQ", y=3.3, font_size=9, fill=INK, stroke="none")),
}
