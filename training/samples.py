"""Draws varied training samples from labelled pictures."""

from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from rules.photos.vision import FACES
from rules.photos.vision.frames import (
    CROP_SIZE,
    FINDER_STRIDE,
    Floats,
    Frame,
    Pixels,
    cut,
    cut_tile,
    half_size,
    rotation,
)
from training.faces import wobbled
from training.photos import Photo, Tile, rarity, tile_size

NOT_A_TILE = len(FACES)
UNKNOWN = -100
VIEW = np.array([224, 160])
GRAIN = np.random.default_rng(0).standard_normal((512, 512, 3), "f")


def _pick(
    photos: list[Photo], scenes: list[Photo], share: float, random: Random
) -> Iterator[Photo]:
    weights = rarity(photos)
    while True:
        for photo in random.choices(photos, weights, k=4096):
            yield photo if random.random() < share else random.choice(scenes)


def crops(
    photos: list[Photo], scenes: list[Photo], random: Random
) -> Iterator[tuple[Pixels, Floats]]:
    """A tile's crop, with its face, its quarter turns and whether it is red."""
    for photo in _pick(photos, scenes, 0.33, random):
        tile = random.choice(photo.tiles)
        lengths = np.linalg.norm(tile.frame.axes, axis=0)
        if tile.hidden or lengths.min() < (10 if photo.rendered else 7):
            continue
        turns = random.choices(range(4), [11, 2, 3, 2])[0]
        frame, face = tile.frame, FACES.index(tile.name.replace("0", "5"))
        red = int(tile.name[0] == "0") if FACES[face] in ("5m", "5p", "5s") else UNKNOWN
        if random.random() < 0.06:
            frame, face, red = _not_a_tile(photo, tile, random), NOT_A_TILE, UNKNOWN
        elif photo.things and random.random() < 0.1:
            frame, face, red = random.choice(photo.things), NOT_A_TILE, UNKNOWN
        elif photo.rendered and tile.in_hand and random.random() < 0.7:
            frame = _boxed(frame)
        known = tile.upright and face != NOT_A_TILE
        if random.random() < 0.04:  # Some cameras mirror.
            frame, known = frame.changed(np.diag([-1, 1])), False
        crop = cut_tile(
            photo.picture, _jittered(frame.changed(rotation(turns * np.pi / 2)), random)
        )
        if random.random() < (0.2 if photo.rendered else 0.6):
            crop = wobbled(crop, random, random.uniform(0.5, 1.8))
        if not photo.rendered and random.random() < 0.25:  # Heavier or lighter strokes.
            other = random.choice([cv2.erode, cv2.dilate])(crop, np.ones((2, 2)))
            crop = cv2.addWeighted(crop, 0.2, other, 0.8, 0)
        if random.random() < 0.15:
            side = random.randint(26, 44)
            small = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)
            crop = cv2.resize(small, (CROP_SIZE, CROP_SIZE))
        yield _recoloured(crop, random), np.array([face, turns if known else UNKNOWN, red])


def _boxed(frame: Frame) -> Frame:
    """The finder's box for a face seen askew: square to its row."""
    along = frame.axes[:, np.abs(frame.axes[0]).argmax()]
    square = rotation(np.arctan2(along[1], along[0]))
    square = square if (along == frame.axes[:, 0]).all() else square @ rotation(-np.pi / 2)
    return Frame(frame.centre, square * half_size(square.T @ frame.axes))


def _jittered(frame: Frame, random: Random) -> Frame:
    wide = 3 if random.random() < 0.1 else 1
    turn = rotation(random.gauss(0, 0.07 * wide) + (random.random() < 0.04) * random.uniform(-1, 1))
    shear = np.array([[1, random.gauss(0, 0.05 * wide)], [0, 1]])
    scale = np.exp([random.gauss(0.01, 0.07), random.gauss(0.01, 0.07)])
    shift = np.array([random.gauss(0, 0.07), random.gauss(0, 0.07)])
    return Frame(frame.centre + frame.axes @ shift, frame.axes @ turn @ shear * scale)


def _not_a_tile(photo: Photo, tile: Tile, random: Random) -> Frame:
    frame, kind = tile.frame, random.random()
    if photo.blanks and kind < 0.35:
        return random.choice(photo.blanks)
    if kind < 0.6:  # Astride an edge.
        shift = frame.axes[:, random.randrange(2)] * random.uniform(0.9, 1.1)
        return Frame(frame.centre + shift * random.choice([-1, 1]), frame.axes)
    centres = np.array([each.frame.centre for each in photo.tiles])
    while True:
        centre = frame.centre + frame.axes @ (random.gauss(0, 6), random.gauss(0, 4))
        labelled = photo.rendered or centre[1] > frame.centre[1]
        if labelled and np.abs((centres - centre) @ np.linalg.inv(frame.axes).T).max(1).min() > 1:
            return Frame(centre, frame.axes)


def _recoloured(picture: Pixels, random: Random) -> Pixels:
    saturation = random.uniform(0.15, 1) if random.random() < 0.2 else random.uniform(0.7, 1.4)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    mix += np.reshape([random.gauss(0, 0.04) for _ in range(9)], (3, 3))
    mix *= random.uniform(0.45, 1.2)
    values = cv2.transform(
        picture.astype("f"), np.column_stack([mix, [random.uniform(-20, 40)] * 3])
    )
    (height, width), top, left = picture.shape[:2], random.randrange(256), random.randrange(256)
    values += GRAIN[top : top + height, left : left + width] * (random.random() ** 2 * 7)
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(random.gauss(0, 0.25))
    return cv2.LUT(values.clip(0, 255).astype(np.uint8), curve.astype(np.uint8))


def views(
    photos: list[Photo], scenes: list[Photo], random: Random
) -> Iterator[tuple[Pixels, Floats]]:
    """A part of a picture, with the maps that the finder should make of it."""
    for photo in _pick(photos, scenes, 0.4, random):
        if not (hand := [tile for tile in photo.tiles if tile.in_hand]):
            continue
        size = tile_size(photo)
        aspect = np.exp(np.clip(np.log(size[1] / size[0]), -0.6, 0.6) + random.gauss(0, 0.15))
        if random.random() < 0.08:
            aspect *= random.uniform(1, 2.4)
        side = random.choice(
            [random.gauss(np.log(30), 0.2), random.uniform(np.log(11), np.log(75))]
        )
        steps = np.diag(size / np.exp(side) * [aspect**0.5, aspect**-0.5])
        turn = random.gauss(0, 0.08) if random.random() < 0.75 else random.uniform(-0.8, 0.8)
        turn += random.choices(range(4), [14, 2, 2, 2])[0] * np.pi / 2
        axes = steps @ rotation(turn) * VIEW / 2 * (random.choice([1, 1, 1, -1]), 1)
        centre = random.choice(hand if random.random() < 0.7 else photo.tiles).frame.centre
        centre = centre + axes @ (random.uniform(-0.6, 0.6), random.uniform(-0.8, 0.8))
        if random.random() < 0.1:
            centre = np.multiply(photo.picture.size, (random.random(), random.random()))
        elif photo.things and random.random() < 0.35:
            centre = random.choice(photo.things).centre
        frame = Frame(centre, axes)
        yield _recoloured(cut(photo.picture, frame, (*VIEW,)), random), _maps(photo, frame)


def _maps(photo: Photo, view: Frame) -> Floats:
    """The finder's six outputs, then where the first, the second and the last four are known."""
    cells = VIEW // FINDER_STRIDE
    maps = np.zeros((9, *cells[::-1]), "f")
    y, x = np.indices(cells[::-1]) + 0.5
    to_cells = np.linalg.inv(view.axes) * cells[:, None] / 2
    maps[6], maps[7] = 1, photo.rendered or (photo.one_row and len(photo.tiles) >= 8)
    if not photo.rendered:  # Discards beyond the hand are not labelled.
        down = np.linalg.inv(to_cells)[1]
        heights = view.centre[1] + down[0] * (x - cells[0] / 2) + down[1] * (y - cells[1] / 2)
        maps[6] = heights > max(tile.frame.centre[1] for tile in photo.tiles)
    for tile in photo.tiles:
        centre = to_cells @ (tile.frame.centre - view.centre) + cells / 2
        if (centre < -8).any() or (centre > cells + 8).any():
            continue
        axes = to_cells @ tile.frame.axes
        offsets = np.stack([centre[0] - x, centre[1] - y])
        distance = (np.tensordot(np.linalg.inv(axes), offsets, 1) ** 2).sum(axis=0)
        if tile.hidden:
            maps[6:8, distance < 1] = 0
            continue
        heat = np.exp(-distance / (2 * 0.33**2))
        if (centre >= 0).all() and (centre < cells).all():
            heat[int(centre[1]), int(centre[0])] = 1
        if not photo.rendered:
            maps[6, distance < 6] = 1
        near = (heat > 0.3) & (heat > maps[0])
        maps[2:4, near] = offsets[:, near]
        maps[4:6, near] = np.log(half_size(axes))[:, None]
        maps[8, near] = heat[near] / max(heat[near].sum(), 1)
        maps[0] = np.maximum(maps[0], heat)
        maps[1] = np.maximum(maps[1], heat * tile.in_hand)
    return maps
