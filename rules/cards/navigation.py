from django.utils.translation import gettext_lazy as _

from players.navigation import manage_links

manage_links.add(
    _("Cards"), "rules:cards:list", order=47, help=_("Type in your card for American mah jongg")
)
