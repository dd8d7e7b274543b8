"""A small owner's copy of Red God of War, with a scan and a few counters."""

import shutil

from PIL import Image, ImageDraw
from support import RGW

import hexside
from hexside.components.maps import Picture

# Turned a little, and with hexes a tenth wider than regular ones.
PLACING = Picture("images/map.png", (40.0, 30.0), (40.0, 0.5), (-0.5, 42.0))
SPOT = "1214"
"""The scan is white, but for a red spot in the middle of this hex."""
SCRIPTED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script></svg>'
)
COUNTERS = """id,name,front,back
41A,,Images\\Front.PNG,
soviet-infantry,,images/front.png,images/back.png
hq,,scripted.svg,
"""


def owners_copy(folder):
    game = hexside.load_game(RGW)
    stand_ins, sheet = game.folder / "data", game.kit.map
    (folder / "images").mkdir(parents=True)
    (folder / "scenarios").mkdir()
    for name in ("hexes.csv", "hexsides.csv", "scenarios/belyi.toml"):
        shutil.copy(stand_ins / name, folder / name)
    picture = "".join(
        f"{key} = {list(getattr(PLACING, key))}\n" for key in ("origin", "column", "row")
    )
    layout = (stand_ins / "map.toml").read_text()
    (folder / "map.toml").write_text(f'{layout}\n[picture]\nfile = "{PLACING.file}"\n{picture}')
    (folder / "game.toml").write_text(f'ruleset = "{RGW}"\n')
    (folder / "counters.csv").write_text(COUNTERS)

    scan = Image.new("RGB", (1500, 1330), "white")
    x, y = PLACING.centre(sheet.grid, sheet.numbering.cells(sheet.grid)[SPOT])
    ImageDraw.Draw(scan).circle((x, y), 6, "red")
    scan.save(folder / PLACING.file, compress_level=1)
    Image.new("RGB", (60, 60), "blue").save(folder / "images/front.png")
    Image.new("RGB", (60, 60), "green").save(folder / "images/back.png")
    (folder / "images/scripted.svg").write_text(SCRIPTED)
    return folder
