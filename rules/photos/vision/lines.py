"""Finds the straight line of tiles that is likeliest to be a hand's longest row."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from rules.photos.vision.frames import Floats, half_size, rotation
from rules.photos.vision.networks import Spot


class Line(NamedTuple):
    centre: Floats
    unit: Floats
    """Its columns span a usual tile, along the line and across it."""
    length: float
    """In tiles."""
    strength: float
    """About the number of sure tiles in it."""
    spots: list[Spot]


def best_line(spots: list[Spot]) -> Line | None:
    spots = [spot for spot in spots if spot.score > 0.25]
    if len(spots) < 2:
        return None
    axes = np.array([spot.frame.axes for spot in spots])
    # In a stretched picture, angles are true again only once the stretch is undone.
    squash = np.array([1, 1 / stretch_of(np.median(half_size(axes), axis=0))])
    axes = axes * squash[:, None]
    centres = np.array([spot.frame.centre for spot in spots]) * squash
    sizes = np.sqrt(np.abs(np.linalg.det(axes)))
    worth = np.array([min(spot.score * 1.5, 1) * (0.2 + 0.8 * spot.in_hand) for spot in spots])

    # Of every line through two likely tiles, take the one with the most worth near it. Larger
    # tiles count for more, since the hand lies nearer to the camera than the discards do.
    likeliest = np.argsort(-worth)[:30]
    first, second = (likeliest[side] for side in np.triu_indices(len(likeliest), 1))
    normals = (centres[second] - centres[first]) @ rotation(np.pi / 2)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
    offsets = ((centres - centres[first, None]) * normals[:, None]).sum(axis=2)
    reach = half_size(np.einsum("ld,sde->lse", normals, axes)) + 1e-9
    nearness = np.maximum(1 - (offsets / reach) ** 2, 0)
    members = nearness[(nearness @ (worth * sizes)).argmax()] > 0.3

    middle = np.average(centres[members], axis=0, weights=worth[members])
    along = np.linalg.svd((centres[members] - middle) * worth[members, None])[2][0]
    turn = rotation(np.arctan2(along[1] * np.copysign(1, along[0]), abs(along[0])))
    places = (centres[members] - middle) @ turn[:, 0]
    centre = middle + turn[:, 0] * (places.min() + places.max()) / 2
    tile = np.median(half_size(turn.T @ axes[members]), axis=0) * 2
    unit = turn * tile / squash[:, None]
    length, strength = np.ptp(places) / tile[0], worth[members].sum()
    return Line(centre / squash, unit, length, strength, list(compress(spots, members)))


def stretch_of(size: Floats) -> float:
    """How many times taller a box is than any tile's would be; below one if it is too flat."""
    aspect = size[1] / size[0]
    return float(aspect / np.clip(aspect, 0.6, 1.5))
