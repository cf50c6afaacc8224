"""The form for any entry of any game, made from its ruleset's metadata.

    setting = setting_for(log, place)
    form = EntryForm(setting, posted(request), entry=deal.entry, action=request.path)
    if form.is_live:
        return form.live_response(request)  # The preview, after each change.
    if form.is_valid():
        with form.errors_shown():
            store(form.entry)

A page includes games/table/head.html in its head, and games/table/entry.html with `form`.
"""

from games.table.forms.entry import EntryForm
from games.table.forms.setting import Setting, setting_for

__all__ = ["EntryForm", "Setting", "setting_for"]
