from django.utils.translation import gettext_lazy as _

from players.navigation import club_tabs, player_links

club_tabs.add(_("Tonight"), "nights:night", order=10)
club_tabs.add(_("Games"), "club_games", order=20)
player_links.add(_("Games"), "player_games", order=5)
