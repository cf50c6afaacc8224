"""Labelled pictures, and the reading of photographed ones."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from rules.photos.vision.frames import Floats, Frame, half_size, rotation


@dataclass
class Tile:
    name: str
    frame: Frame
    in_hand: bool = True
    upright: bool = False
    """Whether the top of the frame is known to be the top of the face."""
    hidden: bool = False


@dataclass
class Photo:
    picture: Image.Image
    tiles: list[Tile]
    rendered: bool = False
    one_row: bool = False
    blanks: list[Frame] = field(default_factory=list)
    """Parts that look like a face and are none, such as a tile's side."""
    things: list[Frame] = field(default_factory=list)
    """Tile-sized parts of other things in the room."""


def load(folder: Path, part: str) -> list[Photo]:
    photos = []
    for line in (folder / f"{part}.jsonl").read_text().splitlines():
        entry = json.loads(line)
        picture = Image.open(folder / entry["file"]).convert("RGB")
        boxes = np.array([box for _, *box in entry["tiles"]]).reshape(-1, 2, 2) * picture.size
        tiles = [
            Tile(name, Frame(centre, np.diag(size / 2)))
            for (name, *_), (centre, size) in zip(entry["tiles"], boxes, strict=True)
        ]
        photos.append(Photo(picture, tiles))
        if len(tiles) >= 3:
            _fit_row(photos[-1], boxes[:, 0], boxes[:, 1])
    return photos


def _fit_row(photo: Photo, centres: Floats, sizes: Floats) -> None:
    """Notes whether the tiles form one row, and turns the boxes of a slanted row to fit it."""
    spread = centres - centres.mean(axis=0)
    along, across = np.linalg.svd(spread, full_matrices=False)[2]
    photo.one_row = bool(np.abs(spread @ across).max() < np.median(sizes @ np.abs(across)))
    if photo.one_row and len(centres) >= 8 and np.abs(along).min() > 0.14:
        width = np.median(np.diff(np.sort(spread @ along)))
        height = max(np.median(sizes.sum(axis=1)) / np.abs(along).sum() - width, width * 0.8)
        axes = rotation(np.arctan(along[1] / along[0])) * (width / 2, height / 2)
        for tile, size in zip(photo.tiles, sizes, strict=True):
            tile.frame = Frame(tile.frame.centre, axes * size.sum() / np.median(sizes.sum(axis=1)))


def tile_size(photo: Photo) -> Floats:
    """The usual width and height of the hand's tiles."""
    return np.median([half_size(t.frame.axes) for t in photo.tiles if t.in_hand], axis=0) * 2


def _colours(photo: Photo) -> Floats:
    return np.asarray(photo.picture.resize((32, 32)), float).reshape(-1, 3)


def rarity(photos: list[Photo]) -> Floats:
    """A weight for each photograph, low if many share its colours, as near copies do."""
    bins = [(_colours(photo) // 43 @ (36, 6, 1)).astype(int) for photo in photos]
    shares = np.sqrt([np.bincount(each, minlength=216) / len(each) for each in bins])
    return (shares @ shares.T > 0.7).sum(axis=1).clip(6) ** -0.6


def held_out(photo: Photo) -> bool:
    """Whether the first stage leaves it out: the sets on grey, black and dark green tables."""
    colours = _colours(photo)
    grey = np.ptp(colours, axis=1) < 24
    dark_green = (colours[:, 0] < 30) & (colours[:, 1] < 110)
    return bool(grey.mean() > 0.6 or dark_green.mean() > 0.15)
