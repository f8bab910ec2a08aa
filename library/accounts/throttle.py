"""Slows the guessing of passwords, for accounts and for shared links."""

from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from library.accounts.models import Guess
from library.errors import Refusal

WINDOW = timedelta(minutes=15)
TRIES_A_TARGET, TRIES_AN_ADDRESS = 10, 30


def count_guess(request: HttpRequest, target: str) -> list[Guess]:
    """Call before checking a password for `target`, so that guesses sent at once count too. Raises at the limit."""
    limits = {target[:200]: TRIES_A_TARGET, f"address {request.META.get('REMOTE_ADDR')}": TRIES_AN_ADDRESS}
    with transaction.atomic():
        Guess.objects.filter(made__lt=timezone.now() - WINDOW).delete()
        if any(Guess.objects.filter(target=name).count() >= limit for name, limit in limits.items()):
            raise Refusal(f"Too many wrong passwords. Try again in {WINDOW.seconds // 60} minutes.")
        return [Guess.objects.create(target=name) for name in limits]


def forgive(guesses: list[Guess]) -> None:
    """The password was right."""
    for guess in guesses:
        guess.delete()
