"""The shipped weights, on a scene composed from typefaces that they were not trained on."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from rules.photos.vision import see_hand

HAND = "2m 3m 4m 6p 7p 8p 5s 6s 1z 1z | 7s | 7z 7z 7z"


@pytest.fixture
def picture():
    with Image.open(Path(__file__).with_name("scene.jpg")) as opened:
        yield opened


def faces(groups):
    return " | ".join(
        " ".join(max(tile.chances, key=tile.chances.get) for tile in group) for group in groups
    )


def test_a_slanted_hand_is_read_without_the_discards(picture):
    groups = see_hand(picture)
    tiles = [tile for group in groups for tile in group]
    assert faces(groups) == HAND
    assert [place for place, tile in enumerate(tiles) if tile.sideways] == [11]
    assert tiles[6].red > 0.9
    assert sum(tiles[0].chances.values()) == pytest.approx(1)
    assert tiles[0].box == pytest.approx((0.08, 0.85, 0.06, 0.14), abs=0.03)


@pytest.mark.parametrize("angle", [90, 180])
def test_a_turned_picture_is_read_in_the_same_order(picture, angle):
    assert faces(see_hand(picture.rotate(angle, expand=True))) == HAND


def test_a_hand_is_found_in_a_corner_of_a_large_picture(picture):
    table = Image.new("RGB", (1200, 1600), (20, 60, 60))
    table.paste(picture, (450, 1100))
    assert faces(see_hand(table)) == HAND


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (1600, 3)])
def test_a_picture_without_tiles_has_no_hand(size):
    picture = Image.new("RGB", size, "darkgreen")
    for left in range(20, 600, 42):
        ImageDraw.Draw(picture).rectangle((left, 200, left + 38, 255), "white")
    assert see_hand(picture) == []


def test_books_on_a_shelf_are_no_hand():
    room = Image.new("RGB", (704, 416), (20, 60, 60))
    with Image.open(Path(__file__).with_name("shelf.jpg")) as shelf:
        room.paste(shelf, (0, 40))
    assert see_hand(room) == []
