"""Runs the finder, which spots tiles, and the classifier, which reads them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from rules.photos.vision.frames import (
    FINDER_STRIDE,
    Floats,
    Frame,
    Pixels,
    cut,
    cut_tile,
    normalised,
    rotation,
)
from rules.photos.vision.seen import FACES

FAINTEST_SPOT = 0.12
MOST_SPOTS = 120
BEYOND_DOUBT = 0.99  # More views cost four times as much, and then change nothing.
TEMPERATURE = 0.65  # Fitted on held-out sets of tiles.


class Spot(NamedTuple):
    frame: Frame
    score: float
    """From 0 to 1, how much it looks like a tile."""
    in_hand: float
    """From 0 to 1, how much it looks like a hand's tile rather than a discard."""


class Reading(NamedTuple):
    faces: Floats
    """The chance of each face, if it is a tile."""
    tile: float
    turns: Floats
    """The chances that it has been turned anticlockwise by 0 to 3 quarters."""
    red: float

    @property
    def face(self) -> str:
        return FACES[self.faces.argmax()]


class Networks:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Both would keep the memory of the largest picture for good.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._finder, self._classifier = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in ("finder.onnx", "classifier.onnx")
        )

    def find(self, picture: Image.Image, view: Frame, size: Floats) -> list[Spot]:
        """The tiles in a part of the picture, when it is scaled to about this size."""
        width, height = (np.maximum(np.round(size / 16), 2).astype(int) * 16).tolist()
        maps = _run(self._finder, cut(picture, view, (width, height))[None])[0]
        scores, in_hand = (1 + np.tanh(maps[:2] / 2)) / 2
        ys, xs = np.nonzero((scores == _highest_nearby(scores)) & (scores > FAINTEST_SPOT))
        in_hand = np.minimum(_highest_nearby(in_hand) / scores.clip(0.5), 1)
        cell = view.axes * 2 * FINDER_STRIDE / (width, height)
        corner = view.centre - view.axes.sum(axis=1)
        spots = []
        for y, x in zip(ys, xs, strict=True):
            centre = corner + cell @ (maps[2:4, y, x] + (x + 0.5, y + 0.5))
            frame = Frame(centre, cell * np.exp(maps[4:, y, x]))
            spots.append(Spot(frame, float(scores[y, x]), float(in_hand[y, x])))
        return sorted(spots, key=lambda spot: -spot.score)[:MOST_SPOTS]

    def glance(self, picture: Image.Image, tiles: list[Frame]) -> list[Reading]:
        return [_reading(self._scores(picture, [tile])) for tile in tiles]

    def study(self, picture: Image.Image, tile: Frame, glance: Reading) -> Reading:
        """A surer reading, from several views of the tile, most of them upright."""
        if glance.faces.max() > BEYOND_DOUBT:
            return glance
        upright = -int(glance.turns.argmax()) * np.pi / 2
        views = [(upright, 0.92), (upright, 1.0), (upright, 1.08), (upright + np.pi, 1.0)]
        frames = [tile.changed(rotation(turn) * scale) for turn, scale in views]
        return _reading(self._scores(picture, frames))._replace(turns=glance.turns)

    def _scores(self, picture: Image.Image, views: list[Frame]) -> Floats:
        crops = np.stack([cut_tile(picture, view) for view in views])
        return np.asarray(_run(self._classifier, crops).mean(axis=0))


def _run(session: onnxruntime.InferenceSession, pictures: Pixels) -> Floats:
    return np.asarray(session.run(None, {"pictures": normalised(pictures)})[0], float)


def _highest_nearby(values: Floats) -> Floats:
    return np.asarray(sliding_window_view(np.pad(values, 1), (3, 3)).max(axis=(2, 3)))


def _reading(scores: Floats) -> Reading:
    faces, turns, red = np.split(scores, [len(FACES) + 1, len(FACES) + 5])
    tile = 1 - _chances(faces)[-1]
    return Reading(_chances(faces[:-1] / TEMPERATURE), tile, _chances(turns), _chances(red)[1])


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())
