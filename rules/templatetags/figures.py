"""Every figure on a page passes through one of these, and so has a true minus sign."""

from django import template

from rules.figures import Number, shown

register = template.Library()

_DECIMALS = 3


@register.filter
def points(number: Number | None) -> str:
    return shown(number, _DECIMALS)


@register.filter
def signed(number: Number | None) -> str:
    return shown(number, _DECIMALS, signed=True)
