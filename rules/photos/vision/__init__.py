"""Finds the hand in a picture and reads its tiles. Needs no Django. See docs/photo-model.md."""

from functools import cache
from pathlib import Path
from threading import Lock

from PIL import Image

from rules.photos.vision.hands import see
from rules.photos.vision.networks import Networks
from rules.photos.vision.seen import FACES, SeenTile

__all__ = ["FACES", "SeenTile", "see_hand"]

_loading = Lock()


def see_hand(picture: Image.Image) -> list[list[SeenTile]]:
    """The hand's groups, split where tiles lie apart, in reading order; none if it has no tiles.

    Loads the weights on first use, computes on one thread, and is safe to call from several.
    """
    with _loading:
        networks = _networks()
    return see(networks, picture)


@cache
def _networks() -> Networks:
    return Networks(Path(__file__).parent)
