"""From a picture to its draft."""

from django.utils.translation import gettext as _
from PIL import Image

from players.errors import Refused
from rules.engine import Runtime
from rules.photos import availability
from rules.photos.drafts import Draft, make_draft


def require_reader(runtime: Runtime) -> None:
    if not availability.knows_tiles(runtime.profile.tile_set):
        message = _("Photographs cannot be read under rules with jokers, animals or faces.")
        raise Refused("unknown-tiles", message)
    if not availability.is_installed():
        message = _("This site cannot read photographs, since ONNX Runtime is not installed.")
        raise Refused("no-photo-reader", message)


def read_picture(runtime: Runtime, picture: Image.Image, *, wins: bool = True) -> Draft:
    from rules.photos import vision

    return make_draft(runtime, vision.see_hand(picture), wins=wins)
