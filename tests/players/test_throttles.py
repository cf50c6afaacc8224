import pytest
from django.utils import timezone

from players import throttles
from players.access import Actor
from players.errors import Throttled
from players.models import Throttle
from tests.players.support import race

pytestmark = pytest.mark.django_db


def phone(number):
    return Actor(address="192.0.2.1", device=str(number))


def allowed(count, attempt):
    done = 0
    for number in range(count):
        try:
            attempt(number)
            done += 1
        except Throttled:
            pass
    return done


def test_one_phones_guesses_lock_out_no_other_phone_or_account():
    assert allowed(120, lambda _: throttles.count_guess(phone(0), "game:a")) == 10
    throttles.count_guess(phone(1), "game:a")
    throttles.count_guess(phone(0), "game:b")


def test_posing_as_new_phones_does_not_give_endless_guesses():
    assert allowed(110, lambda number: throttles.count_guess(phone(number), "game:a")) == 100


def test_right_guesses_are_not_held_against_a_hall():
    for number in range(120):
        throttles.count_guess(phone(number), "game:a")
        throttles.forgive_guesses(phone(number), "game:a")
    assert not Throttle.objects.filter(count__gt=0).exists()


def test_a_full_hall_cannot_use_up_its_address(monkeypatch):
    monkeypatch.setattr(throttles, "WRITES_PER_BROWSER", 1)
    monkeypatch.setattr(throttles, "WRITES_PER_ADDRESS", 250)
    assert allowed(20, lambda _: throttles.count_anonymous_write(phone(0))) == 1
    assert allowed(255, lambda number: throttles.count_anonymous_write(phone(number + 1))) == 249


def test_the_allowance_comes_back():
    throttles.spend(1, "key")
    with pytest.raises(Throttled, match="Wait 10 minutes"):
        throttles.spend(1, "key")
    Throttle.objects.update(expires_at=timezone.now())
    throttles.spend(1, "key")


def test_tries_at_the_same_moment_are_all_counted(transactional_db):
    assert race(*[lambda: throttles.spend(3, "key")] * 6).count(None) == 3


def test_guesses_spread_over_many_accounts_are_capped_too(monkeypatch):
    monkeypatch.setattr(throttles, "ALL_GUESSES_PER_ADDRESS", 30)
    assert allowed(40, lambda number: throttles.count_guess(phone(0), f"account:{number}")) == 20
    assert allowed(20, lambda n: throttles.count_guess(phone(n + 1), f"account:{n}")) == 10
