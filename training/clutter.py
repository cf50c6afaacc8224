"""What else a room has in rows: shelves of books and boxes, keyboards, forms and cards."""

from random import Random

import cv2
import numpy as np

from rules.photos.vision.frames import Frame, Pixels, rotation
from training.artwork import CHARACTERS, Artwork

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789  -:"


def add(page: Pixels, art: Artwork, random: Random) -> list[Frame]:
    """Draws on the page, mostly at its far edge, and gives the frames of tile-sized parts."""
    height, width = page.shape[:2]
    columns = random.randint(4, 24)
    if random.random() < 0.7:
        sheet, cell = _shelf(art, random, columns)
        centre = np.array([random.uniform(0.2, 0.8) * width, random.uniform(-0.1, 0.3) * height])
    else:
        sheet, cell = _grid(random, columns)
        centre = np.multiply((random.random(), random.random()), (width, height))
    turn = random.gauss(0, 0.1) + (random.random() < 0.15) * random.uniform(-3, 3)
    axes = rotation(turn) @ [[1, random.gauss(0, 0.1)], [0, random.uniform(0.6, 1.2)]]
    axes *= random.uniform(16, 58) / cell
    size = np.array(sheet.shape[1::-1])
    matrix = np.column_stack([axes, centre - axes @ size / 2])
    sheet = cv2.GaussianBlur(sheet, (0, 0), random.uniform(0.5, 1.8))
    sheet = (sheet * random.uniform(0.5, 1)).astype(np.uint8)
    cv2.warpAffine(sheet, matrix, (width, height), page, borderMode=cv2.BORDER_TRANSPARENT)
    places = [size * (random.random(), random.random()) for _ in range(8)]
    return [Frame(matrix @ (*place, 1), axes * (0.5, 0.66) * cell) for place in places]


def _colour(random: Random) -> list[float]:
    grey, spread = random.choice([(235, 8), (235, 8), (205, 25), (130, 80), (130, 80), (35, 20)])
    return [min(max(random.gauss(grey, spread), 0), 255) for _ in range(3)]


def _shelf(art: Artwork, random: Random, count: int) -> tuple[Pixels, int]:
    """Things side by side. Half the time they are a series, which share a design."""
    width, series = 40, random.getrandbits(32) if random.random() < 0.5 else None
    height = int(width * random.uniform(2.2, 7))
    things = [
        _spine(art, Random(series) if series else random, random, (width, height))
        for _ in range(count)
    ]
    return np.hstack(things), width


def _spine(art: Artwork, design: Random, random: Random, size: tuple[int, int]) -> Pixels:
    width, height = int(size[0] * design.uniform(0.55, 1.35)), size[1]
    thing = np.full((height, width, 3), _colour(design), np.uint8)
    for _ in range(design.randint(0, 3)):
        top, colour = design.randrange(height), _colour(design.choice([design, random]))
        thing[top : top + design.randint(3, 50)] = colour
    ink, top = _colour(design), design.randint(-10, 40)
    if design.random() < 0.6:  # A title that runs down, in smaller signs than a tile's.
        side = int(width * design.uniform(0.3, 0.75))
        for place in range(design.randint(4, 12)):
            shape = random.choice(art.shapes[random.choice(CHARACTERS)])
            other = random.choice(art.shapes[random.choice(CHARACTERS)])
            sign = np.hstack([cv2.resize(part, (32, 64)) for part in (shape, other)])
            mask = cv2.resize(sign, (side, side), interpolation=cv2.INTER_AREA)
            _print(thing, mask, max(top, 0) + place * (side + 2), ink)
    else:
        title = np.zeros((width, height), np.uint8)
        start, scale = (top, int(width * 0.7)), width * design.uniform(0.008, 0.022)
        cv2.putText(title, _text(random, 20), start, design.randrange(5), scale, 255, 2)
        _print(thing, np.rot90(title), 0, ink)
    if design.random() < 0.5:
        centre, radius = (width // 2, design.randrange(height)), design.randint(5, width // 2)
        cv2.circle(thing, centre, radius, _colour(random), design.choice([-1, 2]), cv2.LINE_AA)
        cv2.putText(thing, _text(random, 1), np.add(centre, (-6, 6)), 0, 0.6, _colour(design), 2)
    if design.random() < 0.4:  # A small picture.
        picture = random.choice(art.pictures[random.choice(["bird", "dragon", "flower"])])
        area = thing[design.randrange(height - 20) :][:width]
        area[:] = cv2.resize(picture, area.shape[1::-1]) * np.divide(_colour(random), 255)
    thing[:, : design.randint(1, 3)] //= design.randint(2, 5)
    return thing


def _print(thing: Pixels, mask: Pixels, top: int, ink: list[float]) -> None:
    left = (thing.shape[1] - mask.shape[1]) // 2
    area = thing[top : top + len(mask), left : left + mask.shape[1]]
    cover = mask[: len(area), :, None] / 255
    area[:] = area * (1 - cover) + cover * ink


def _grid(random: Random, columns: int) -> tuple[Pixels, int]:
    """Keys, or the cells of a form."""
    width, rows = 40, random.randint(2, 8)
    height, gap = int(width * random.uniform(0.5, 1.2)), random.choice([1, 1, 3, 5])
    sheet = np.full((rows * height, columns * width, 3), _colour(random), np.uint8)
    paper, ink, letters = _colour(random), _colour(random), random.choice([1, 2, 4])
    scale, face = random.uniform(0.35, 0.8), random.randrange(8)
    for row, column in np.ndindex(rows, columns):
        cell = sheet[row * height :, column * width :][gap:height, gap:width]
        cell[:] = paper
        cv2.putText(cell, _text(random, letters), (4, height // 2), face, scale, ink, 1)
    return sheet, width


def _text(random: Random, length: int) -> str:
    return "".join(random.choices(LETTERS, k=length))
