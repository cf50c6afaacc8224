from django.utils.translation import gettext_lazy as _

from players.navigation import manage_links

manage_links.add(
    _("House rules"), "rules:club_rules:list", order=45, help=_("Say how your table plays")
)
