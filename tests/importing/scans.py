"""A printed map, drawn and then spoilt as a scanner would. Run it to measure the proposals."""

import random
import tempfile
import time
from pathlib import Path
from statistics import mean

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from hexside.components.maps import Map, Picture
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.importers.colours import propose_terrain

PAPER = (232, 224, 196)
# The tint of the hex, then the ink of the blots on it and their number.
KINDS = {
    "clear": (PAPER, None, 0),
    "rough": ((214, 196, 156), None, 0),
    "sea": ((160, 196, 220), None, 0),
    "woods": (PAPER, (96, 140, 80), 40),
    "swamp": (PAPER, (120, 160, 170), 14),
    "town": (PAPER, (70, 60, 60), 14),
}


def scan(path, size, width, seed):
    """Writes the image, and gives its map and the true terrain. `width` is a hex's, in pixels."""
    dice = random.Random(seed)
    grid = Grid(int(size[0] / width / 0.866) - 1, int(size[1] / width) - 1)
    true = Picture(path.name, (width * 0.8, width * 0.6), (width * 0.866, 0), (0, width))
    image = Image.new("RGB", size, PAPER)
    pen, truth = ImageDraw.Draw(image), {}
    centres = {label: true.centre(grid, cell) for label, cell in Numbering().cells(grid).items()}
    for label, (x, y) in centres.items():
        truth[label] = dice.choices(list(KINDS), (5, 2, 2, 3, 1, 1))[0]
        tint, ink, blots = KINDS[truth[label]]
        pen.regular_polygon((x, y, width * 0.577), 6, fill=tint, outline=(90, 90, 90))
        for _ in range(round(blots * dice.uniform(0.7, 1.3))):
            spot = x + width * dice.uniform(-0.36, 0.36), y + width * dice.uniform(-0.36, 0.36)
            pen.circle(spot, width * 0.07, fill=ink)
        pen.text((x, y - width * 0.36), label, "black", anchor="mm")
    for x, y in dice.sample(list(centres.values()), len(centres) // 8):
        road = x - width * 0.866, y + dice.choice((-0.5, 0.5)) * width, x, y
        pen.line(road, (150, 60, 40), max(1, width // 20))
    for x, y in dice.sample(list(centres.values()), len(centres) // 20):
        pen.text((x, y), "Orsha", "black", anchor="mm", font_size=width // 4)

    light = Image.linear_gradient("L").point(lambda level: 255 - level // 6).resize(size)
    grain = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
    image = ImageChops.multiply(image.filter(ImageFilter.BoxBlur(1)), light.convert("RGB"))
    Image.blend(image, grain, 0.15).save(path, quality=70, compress_level=1)
    fitted = Picture(path.name, (true.origin[0] + 3, true.origin[1] - 2), true.column, true.row)
    return Map(grid, terrain=dict.fromkeys(truth, ()), picture=fitted), truth


def examples(truth, each, seed):
    dice = random.Random(seed)
    kinds = ([label for label in truth if truth[label] == kind] for kind in KINDS)
    return {label: truth[label] for labels in kinds for label in dice.sample(labels, each)}


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scan.jpg"
        sheet, truth = scan(path, (6000, 4000), 100, seed=1)
        for each in (1, 3, 5):
            marks, times = [], []
            for seed in range(10):
                began = time.process_time()
                found = propose_terrain(path, sheet, examples(truth, each, seed))
                times.append(time.process_time() - began)
                marks += [(p.terrain == truth[h], p.confidence >= 0.5) for h, p in found.items()]
            sure = [right for right, confident in marks if confident]
            print(
                f"{each} of each kind, {len(truth)} hexes: {mean(r for r, _ in marks):.1%} right; "
                f"{len(sure) / len(marks):.1%} confident, of which {mean(sure):.1%} right; "
                f"{times[0]:.2f} s, then {times[-1]:.2f} s"
            )


if __name__ == "__main__":
    measure()
