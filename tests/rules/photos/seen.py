"""Tiles as the networks might report them, so that drafts are tested without any weights."""

import re

from rules.photos import availability, vision
from rules.photos.vision import FACES, SeenTile
from tests.support import cannot_run

_TILE = re.compile(r"\{([^}]+)\}(~?)|([\d~]+)([mpsz])|([f#])")


def seen(layout):
    """Spaces part the groups. `~` follows a tile on its side, `#` is a back and `f` a flower.

    `{6z=60,4z=39}` is a tile with those chances, in per cent. ` / ` begins another row.
    """
    groups, left, top = [], 0.02, 0.4
    for text in layout.split():
        if text == "/":
            left, top = 0.02, top + 0.25
            continue
        groups.append([])
        for chances, red, sideways in _tiles_in(text):
            rest = (1 - sum(chances.values())) / (len(FACES) - len(chances))
            every = dict.fromkeys(FACES, rest) | chances
            groups[-1].append(SeenTile((left, top, 0.04, 0.2), every, red, sideways))
            left += 0.04
        left += 0.02
    return groups


def _tiles_in(text):
    for doubts, turned, ranks, suit, other in _TILE.findall(text):
        if doubts:
            pairs = (doubt.split("=") for doubt in doubts.split(","))
            chances = {face: float(share) / 100 for face, share in pairs}
            red = chances.pop("red", 0)
            yield chances, red, bool(turned)
        elif other:
            yield {"back" if other == "#" else "f": 0.995}, 0, False
        for rank, turned in re.findall(r"(\d)(~?)", ranks):
            yield {rank.replace("0", "5") + suit: 0.995}, float(rank == "0"), bool(turned)


def require_photo_reader():
    if not availability.is_installed():
        cannot_run("Reading a photograph needs ONNX Runtime and the weights.")


def pretend_to_see(monkeypatch, layout):
    """Returns the list that gathers the pictures which were looked at."""
    pictures = []
    monkeypatch.setattr(availability, "is_installed", lambda: True)
    monkeypatch.setattr(
        vision, "see_hand", lambda picture: pictures.append(picture) or seen(layout)
    )
    return pictures
