"""Imports for tests, made through the services."""

from collections import Counter

from games.imports import services
from games.models import Participant
from players.access import HOST
from players.jobs import run_next
from tests.rules.fixtures import stored_profile

BALANCES = """\
Date,East,Score,South,Score,West,Score,North,Score
2024-05-03,Ada,45000,Bo,35000,Cy,25000,Di,15000
2024-05-17,Di,28000,Cy,52000,Bo,11000,Ada,29000
"""


def draft(club, *contents, rules="riichi-ema", names=None):
    uploads = [
        services.upload_of("night.csv", text.encode() if isinstance(text, str) else text)
        for text in contents
    ]
    if any(upload.content[:1] in b"{<\x1f" for upload in uploads):
        stored_profile("riichi-tenhou")
    batch = services.begin_import(actor=HOST, club=club, uploads=uploads)
    if rules:
        services.choose_rules(actor=HOST, batch=batch, version=stored_profile(rules))
    services.match_names(actor=HOST, batch=batch, names=names or {})
    return batch


def started(club, *contents, **options):
    batch = draft(club, *contents, **options)
    services.start_import(actor=HOST, batch=batch)
    return batch


def imported(club, *contents, **options):
    batch = started(club, *contents, **options)
    run_next()
    batch.refresh_from_db()
    assert batch.state == "stored", batch.job.error
    return batch


def undone(batch):
    services.undo_import(actor=HOST, batch=batch)
    run_next()


def totals(club, figure="result"):
    """Of the games that count."""
    sums = Counter()
    for one in Participant.objects.filter(game__in=club.games.counted()):
        sums[one.name] += getattr(one, figure)
    return dict(sums)
