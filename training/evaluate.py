"""Measures the weights: `python -m training.evaluate PHOTOS PART`.

A correction is one tile changed, added or removed, and order does not count. In `check`, a row
is a picture in which each labelled tile is within half a tile of the next, along and across.
"""

import argparse
import time
from collections import Counter
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from random import Random
from statistics import fmean

from rules.photos.vision.frames import half_size
from rules.photos.vision.hands import see
from rules.photos.vision.networks import Networks
from training import artwork, photos, scenes
from training.photos import Photo, Tile


def corrections(wanted: list[str], seen: list[str]) -> int:
    return max(len(wanted), len(seen)) - (Counter(wanted) & Counter(seen)).total()


def _face(tile: Tile) -> str:
    return tile.name.replace("0", "5")


def is_tidy(photo: Photo) -> bool:
    frames = sorted((tile.frame for tile in photo.tiles), key=lambda frame: frame.centre[0])
    return all(
        (abs(right.centre - left.centre) < half_size(left.axes + right.axes) * (1.5, 0.5)).all()
        for left, right in pairwise(frames)
    )


def report_tiles(networks: Networks, pictures: list[Photo]) -> None:
    """The classifier alone, on each labelled box."""
    read, mistakes = 0, Counter[str]()
    for photo in pictures:
        tiles = [tile for tile in photo.tiles if tile.in_hand and not tile.hidden]
        glances = networks.glance(photo.picture, [tile.frame for tile in tiles])
        for tile, glance in zip(tiles, glances, strict=True):
            read += 1
            if (face := networks.study(photo.picture, tile.frame, glance).face) != _face(tile):
                mistakes[f"{_face(tile)} as {face}"] += 1
    print(f"Labelled tiles read right: {read - mistakes.total()} of {read}")
    print(f"  commonest mistakes: {dict(mistakes.most_common(8))}")


def report_hands(networks: Networks, pictures: list[Photo], title: str) -> None:
    """Everything, from the bare picture, with no help from the rules of the game."""
    if not pictures:
        return
    counts, seconds, tiles = [], [], 0
    for photo in pictures:
        start = time.process_time()
        groups = see(networks, photo.picture)
        seconds.append(time.process_time() - start)
        seen = [max(t.chances, key=t.chances.__getitem__) for group in groups for t in group]
        wanted = [_face(tile) for tile in photo.tiles if tile.in_hand]
        counts.append(corrections(wanted, seen))
        tiles += len(wanted)
    print(
        f"{title}: {len(counts)}; exact {counts.count(0)};"
        f" within two corrections {sum(count <= 2 for count in counts)};"
        f" {sum(counts)} corrections in {tiles} tiles;"
        f" processor time {fmean(seconds):.2f} s, at most {max(seconds):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("part", choices=["check", "held-out", "typefaces"])
    parser.add_argument("--artwork", type=Path, default=Path("build/artwork"))
    parser.add_argument("--weights", type=Path, default=Path("rules/photos/vision"))
    options = parser.parse_args()
    networks = Networks(options.weights)
    if options.part == "typefaces":
        pictures = scenes.compose(artwork.load(options.artwork, held_out=True), [], 200, Random(0))
    elif options.part == "held-out":
        pictures = list(filter(photos.held_out, photos.load(options.photos, "train")))
    else:
        pictures = photos.load(options.photos, "check")
    report_tiles(networks, pictures)
    is_row = is_tidy if options.part == "check" else attrgetter("one_row")
    report_hands(networks, [photo for photo in pictures if is_row(photo)], "Rows")
    report_hands(networks, [photo for photo in pictures if not is_row(photo)], "Other pictures")


if __name__ == "__main__":
    main()
