from django.urls import URLPattern, URLResolver, include, path

from rules.editor.views import club, editing, starting

_editing = [
    path("questions/", editing.questions, name="questions"),
    path("list/", editing.rule_list, name="rules"),
    path("list/<slug:rule>/", editing.edit_rule, name="rule"),
    path("hands/", editing.own_hands, name="hands"),
    path("hands/new/<slug:way>/", editing.edit_hand, name="new_hand"),
    path("hands/<slug:rule>/", editing.edit_hand, name="hand"),
    path("finish/", editing.effect, name="effect"),
]

_of_a_ruleset = [
    path("", club.overview, name="overview"),
    path("save/", club.save, name="save"),
    path("discard/", club.discard, name="discard"),
    path("move/", club.move, name="move"),
    path("rename/", club.rename, name="rename"),
    path("retire/", club.retire, name="retire"),
    path("export/<int:number>/", club.export, name="export"),
    *_editing,
]

_in_a_club: list[URLPattern | URLResolver] = [
    path("", club.ruleset_list, name="list"),
    path("new/", starting.new, name="new"),
    path("import/", club.import_file, name="import"),
    path("<slug:house_rules>/", include(_of_a_ruleset)),
]

_for_visitors = [path("", starting.find, name="find"), *_editing]

urlpatterns = [
    path("house-rules/", include((_for_visitors, "editor"))),
    path("c/<slug:club>/rules/", include((_in_a_club, "club_rules"))),
]
