"""Tiles and hands as pictures. They are drawn here, as a page may hold over a thousand."""

from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.engine import Hand, Score
from rules.pictures import (
    SetPicture,
    TilePicture,
    picture_hand,
    picture_sets,
    tile_index,
    tile_name,
)

register = template.Library()


@register.simple_tag
def tiles(
    shown: str | Hand, winning_tile: str | None = None, size: str = "", score: Score | None = None
) -> SafeString:
    """Notation in the order written, or a Hand, which a `score` of it parts into sets."""
    if isinstance(shown, Hand):
        return _draw(picture_hand(shown, score), size)
    return _draw(picture_sets(shown or "", winning_tile), size)


def _draw(sets: Iterable[SetPicture], size: str) -> SafeString:
    sprite = static("tiles.svg")
    drawn = format_html_join("", "{}", ([_draw_set(group, sprite)] for group in sets))
    return drawn and format_html('<span class="hand {}">{}</span>', size, drawn)


def _draw_set(group: SetPicture, sprite: str) -> SafeString:
    drawn = format_html_join("", "{}", ([_draw_tile(tile, sprite)] for tile in group.tiles))
    if not group.kind:
        return format_html('<span class="tile-set">{}</span>', drawn)
    label = _("Exposed set") if group.kind == "exposed" else _("Concealed kong")
    markup = '<span class="tile-set {}" role="group" aria-label="{}">{}</span>'
    return format_html(markup, group.kind, label, drawn)


def _draw_tile(tile: TilePicture, sprite: str) -> SafeString:
    name = tile_name(tile.code)
    if tile.face_down:
        return format_html('<span class="tile back" role="img" aria-label="{}"></span>', name)
    return format_html(
        '<span class="tile{}" role="img" aria-label="{}" data-index="{}">'
        '<svg aria-hidden="true"><use href="{}#t{}"/></svg></span>',
        " red" * tile.red + " winning" * tile.winning,
        _("%s, the winning tile") % name if tile.winning else name,
        tile_index(tile.code),
        sprite,
        tile.code,
    )
