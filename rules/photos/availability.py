"""Whether to offer the camera."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from rules.engine.tiles import FLOWER_TILES, PLAYING
from rules.engine.tilesets import TileSet


@cache
def is_installed() -> bool:
    """ONNX Runtime has no wheel for some platforms, where the site runs without it."""
    return find_spec("onnxruntime") is not None and any(Path(__file__).parent.rglob("*.onnx"))


def knows_tiles(tile_set: TileSet) -> bool:
    """The networks have seen no jokers, animals or faces."""
    return not tile_set.kinds & ~(PLAYING | FLOWER_TILES)
