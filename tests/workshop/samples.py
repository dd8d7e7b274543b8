"""A small printed map, and a VASSAL module that holds it."""

import io
import zipfile

from importing.modules import piece, save
from PIL import Image, ImageDraw

COLUMNS, ROWS = 8, 6
DX, DY, X0, Y0 = 52, 60, 40, 36
SIZE = (440, 396)
WOODS = {"0502", "0503", "0602", "0603", "0702", "0604"}
HEXES = [f"{column:02}{row:02}" for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]


def centre(label):
    column, row = int(label[:2]) - 1, int(label[2:]) - 1
    return X0 + column * DX, Y0 + row * DY + column % 2 * DY / 2


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def printed_map():
    image = Image.new("RGB", SIZE, "#e9e2c4")
    for label in HEXES:
        colour = "#4f7d45" if label in WOODS else "#e9e2c4"
        ImageDraw.Draw(image).regular_polygon((*centre(label), 34), 6, fill=colour, outline="#776")
    return png(image)


def counter(colour, words):
    image = Image.new("RGB", (48, 48), colour)
    ImageDraw.Draw(image).text((8, 18), words, "black")
    return png(image)


def saved_game(*placings):
    pieces = []
    for key, (name, label) in enumerate(placings):
        x, y = map(int, centre(label))
        pieces.append(piece(name, f"{name.lower()}.png", key=str(key), at=f"Main;{x};{y};"))
    return save(*pieces, "MainBoardPicker\tValley\t0\t0")


def module(title="The Valley", lost=(), dawn=()):
    """Two boards and three counters, on 0102, 0203 and 0705. It lacks one image, and `lost`.

    `dawn` has the name and hex of each piece of a predefined set-up.
    """
    vassal = "VASSAL.build.module"
    grids = f"{vassal}.map.boardPicker.board"

    def board(name, image):
        return (
            f'<{vassal}.map.boardPicker.Board name="{name}" image="{image}" width="200" '
            f'height="200"><{grids}.HexGrid dx="{DX}" dy="{DY}" x0="{X0}" y0="{Y0}">'
            f'<{grids}.mapgrid.HexGridNumbering stagger="false"/></{grids}.HexGrid>'
            f"</{vassal}.map.boardPicker.Board>"
        )

    def stack(name, image, label):
        x, y = map(int, centre(label))
        return (
            f'<{vassal}.map.SetupStack name="{name}" owningBoard="Valley" x="{x}" y="{y}">'
            f'<VASSAL.build.widget.PieceSlot entryName="{name}" gpid="{label}">'
            f"+/null/piece;;;{image};{name}/null;0;0;{label};0"
            f"</VASSAL.build.widget.PieceSlot></{vassal}.map.SetupStack>"
        )

    setup = f'<{vassal}.PredefinedSetup name="Dawn" file="dawn.vsav"/>' if dawn else ""
    build = (
        f'<VASSAL.build.GameModule name="{title}">{setup}<{vassal}.Map mapName="Main">'
        f"<{vassal}.map.BoardPicker>{board('Valley', 'map.png')}{board('Annex', 'lost.png')}"
        f"</{vassal}.map.BoardPicker>{stack('Guards', 'guards.png', '0203')}"
        f"{stack('Staff', 'staff.png', '0102')}"
        f"{stack('Grenadiers', 'grenadiers.png', '0705')}</{vassal}.Map></VASSAL.build.GameModule>"
    )
    images = {
        "map.png": printed_map(),
        "guards.png": counter("#d9694f", "4-3-6"),
        "staff.png": counter("#d9694f", "HQ"),
        "grenadiers.png": counter("#9aa7ad", "2-3-4"),
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("buildFile.xml", build)
        if dawn:
            archive.writestr("dawn.vsav", saved_game(*dawn))
        for name in sorted(images.keys() - lost):
            archive.writestr(f"images/{name}", images[name])
    return file.getvalue()
