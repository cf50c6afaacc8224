"""Trains both networks: `python -m training PHOTOS`.

The first stage leaves some sets of tiles out, so that settings can be chosen on them. The others
go on with every photograph.
"""

import argparse
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import torch

from training import artwork, photos, samples, scenes
from training.fit import fit
from training.networks import Classifier, Finder


class Stage(NamedTuple):
    scenes: int
    classifier_steps: int
    finder_steps: int
    rate: float


FIRST = Stage(scenes=750, classifier_steps=2875, finder_steps=1625, rate=2e-3)
SECOND = Stage(scenes=1000, classifier_steps=2000, finder_steps=900, rate=8e-4)
THIRD = Stage(scenes=1200, classifier_steps=1500, finder_steps=1400, rate=6e-4)


def train(
    networks: tuple[Classifier, Finder],
    stage: Stage,
    art: artwork.Artwork,
    real: list[photos.Photo],
    folder: Path,
    seed: int,
) -> None:
    classifier, finder = networks
    composed = scenes.compose(art, real, stage.scenes, Random(seed))
    folder.mkdir(parents=True, exist_ok=True)
    crops, views = (draw(real, composed, Random(seed)) for draw in (samples.crops, samples.views))
    fit(classifier, crops, folder, steps=stage.classifier_steps, batch=64, rate=stage.rate)
    fit(finder, views, folder, steps=stage.finder_steps, batch=10, rate=stage.rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder that holds train.jsonl")
    parser.add_argument("--artwork", type=Path, default=Path("build/artwork"))
    parser.add_argument("--first-weights", type=Path, default=Path("build/first-stage"))
    parser.add_argument("--weights", type=Path, default=Path("rules/photos/vision"))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)

    art, real = artwork.load(options.artwork), photos.load(options.photos, "train")
    kept = [photo for photo in real if not photos.held_out(photo)]
    networks = Classifier(), Finder()
    train(networks, FIRST, art, kept, options.first_weights, options.seed)
    for number, stage in enumerate([SECOND, THIRD], 1):
        train(networks, stage, art, real, options.weights, options.seed + number)


if __name__ == "__main__":
    main()
