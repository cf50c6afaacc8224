"""Looks at the whole picture, then closely at its best row, and reads the tiles there."""

from statistics import fmean, median

import numpy as np
from PIL import Image

from rules.photos.vision import rows
from rules.photos.vision.frames import Frame, half_size
from rules.photos.vision.lines import Line, best_line, stretch_of
from rules.photos.vision.networks import Networks, Reading, Spot
from rules.photos.vision.rows import Placed
from rules.photos.vision.seen import FACES, SeenTile

OVERVIEW_PIXELS = 448 * 448
# Scales of width and height, each tried if those before it showed a row weaker than its figure:
# the picture as it is, as if stretched either way, as a close-up, and as if the hand were far off.
OVERVIEWS = {
    (1, 1): 1, (1, 0.3): 9, (0.3, 1): 9, (1, 0.1): 9, (0.1, 1): 9, (0.45, 0.45): 6, (1.6, 1.6): 4,
}  # fmt: skip
CLOSE_TILE = np.array([27, 35])
CLOSE_MARGIN = np.array([6.5, 3.9])
LONGEST_ROW = 26
MOST_LINES = 3
MOST_TILES = 44


def see(networks: Networks, picture: Image.Image) -> list[list[SeenTile]]:
    picture = picture.convert("RGB")
    line = _overview(networks, picture)
    if line is None:
        return []
    readings = _close_look(networks, picture, line)
    groups = rows.hand_of(list(readings))
    hand = [tile for group in groups for tile in group]
    if not any(readings[tile].face not in ("5z", "back") for tile in hand):
        return []  # Plain rectangles are everywhere.
    lean = np.array([readings[tile].turns[2] - readings[tile].turns[0] for tile in hand]) ** 3
    level = line.unit[0, 0] / np.hypot(*line.unit[:, 0])
    # People leave many tiles upside down, so a level row is turned only if most of them are.
    if lean.sum() > 0.5 * level * np.abs(lean).sum():
        groups = [group[::-1] for group in groups[::-1]]

    def seen(tile: Placed) -> SeenTile:
        frame = _frame(line, tile)
        reading = networks.study(picture, frame, readings[tile])
        reach = half_size(frame.axes)
        corners = np.clip(
            [frame.centre - reach, frame.centre + reach] / np.array(picture.size), 0, 1
        )
        (left, top), (right, bottom) = corners.tolist()
        chances = dict(zip(FACES, reading.faces.tolist(), strict=True))
        sideways = _sideways(tile, reading, hand)
        return SeenTile(
            (left, top, right - left, bottom - top), chances, float(reading.red), sideways
        )

    return [[seen(tile) for tile in group] for group in groups]


def _overview(networks: Networks, picture: Image.Image) -> Line | None:
    size = np.array(picture.size, float)
    whole = Frame(size / 2, np.diag(size / 2))
    size *= min(np.sqrt(OVERVIEW_PIXELS / size.prod()), 900 / size.max())
    best = None
    for scale, enough in OVERVIEWS.items():
        if best is None or best.strength < enough:
            line = _line_of_tiles(networks, picture, networks.find(picture, whole, size * scale))
            if line and (best is None or line.strength > best.strength * 1.3):
                best = line
    # The finder cuts very long tiles short, so it looks again with the stretch taken out.
    for _ in range(2):
        if best and not 0.6 < stretch_of(tile := half_size(best.unit)) < 1.4:
            evened = np.minimum(picture.size / tile * (26, 30), size.max())
            best = best_line(networks.find(picture, whole, evened)) or best
    return best


def _line_of_tiles(networks: Networks, picture: Image.Image, spots: list[Spot]) -> Line | None:
    """Other things stand in rows too, so the classifier is shown a few of each line's spots."""
    lines: list[Line] = []
    while len(lines) < MOST_LINES and (line := best_line(spots)):
        sample = [spot.frame for spot in line.spots[:: len(line.spots) // 4 + 1]]
        tiles = fmean(reading.tile for reading in networks.glance(picture, sample))
        lines.append(line._replace(strength=line.strength * min(tiles / 0.8, 1)))
        if tiles > 0.8:
            break
        spots = [spot for spot in spots if not any(spot is other for other in line.spots)]
    return max(lines, key=lambda line: line.strength, default=None)


def _close_look(networks: Networks, picture: Image.Image, line: Line) -> dict[Placed, Reading]:
    """The tiles around the line, seen level and at the size that the finder knows best."""
    reach = CLOSE_MARGIN + np.array([min(line.length, LONGEST_ROW) / 2, 0])
    view, to_row = Frame(line.centre, line.unit * reach), np.linalg.inv(line.unit)
    spotted = []
    for spot in networks.find(picture, view, reach * 2 * CLOSE_TILE):
        x, y = (to_row @ (spot.frame.centre - line.centre)).tolist()
        width, height = (half_size(to_row @ spot.frame.axes) * 2).tolist()
        spotted.append(Placed(x, y, width, height, "", spot.score, spot.in_hand))
    spotted.sort(key=lambda tile: abs(tile.y) / 4 - tile.in_hand - tile.sureness)

    def confirmed(places: list[Placed]) -> dict[Placed, Reading]:
        readings = networks.glance(picture, [_frame(line, place) for place in places])
        return {
            place._replace(face=reading.face, sureness=sureness): reading
            for place, reading in zip(places, readings, strict=True)
            if (sureness := _sureness(place.sureness, reading)) > 0.5
        }

    found = confirmed(spotted[:MOST_TILES])
    vacant = rows.vacancies(rows.without_overlaps([tile for tile in found if tile.in_hand > 0.4]))
    found |= confirmed([place._replace(sureness=0.06) for place in vacant][:12])
    return {tile: found[tile] for tile in rows.without_overlaps(list(found))}


def _sureness(spotted: float, reading: Reading) -> float:
    """Both networks' word on whether it is a tile. A clear carving makes up for a faint spot."""
    # Anything plain passes for a blank or a back, and anything busy for a flower.
    clear = 0 if reading.face in ("5z", "back", "f") else reading.faces.max() * reading.tile
    odds = (spotted / 0.4) ** 3 * min(reading.tile / (1.001 - reading.tile), 20) / 4
    odds *= 0.5 + 120 * clear**16
    return float(odds / (1 + odds))


def _frame(line: Line, tile: Placed) -> Frame:
    centre = line.centre + line.unit @ (tile.x, tile.y)
    return Frame(centre, line.unit * (tile.width / 2, tile.height / 2))


def _sideways(tile: Placed, reading: Reading, hand: list[Placed]) -> bool:
    """Whether its face is turned and it is wider than its neighbours, or very much one of these."""
    near = sorted(hand, key=lambda other: abs(other.x - tile.x) + 3 * abs(other.y - tile.y))[:5]
    wider = tile.width / median(other.width for other in near)
    return bool(reading.turns[1::2].sum() + 3 * (wider - 1) > 1.15)
