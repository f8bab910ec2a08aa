"""The API key and the sign-in, kept in a private file of the library, and the pace that Flickr allows."""

import re
import time
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction

from library.catalog.models import Counter, Preference
from library.errors import Refusal
from library.files import replacing
from library.sources.flickr import client
from library.sources.flickr.client import Credentials

SECONDS_A_CALL = 1.01  # Flickr allows a key 3,600 calls an hour.
NO_KEY = (
    "This needs a Flickr API key: add one on the import page or with `sightline flickr key`. "
    "An account export needs none."
)


def credentials() -> Credentials:
    return _read("flickr.json")


def require_key() -> Credentials:
    if not (found := credentials()).key:
        raise Refusal(NO_KEY)
    return found


def set_key(key: str, secret: str) -> None:
    """The secret is needed only to sign in. A sign-in belongs to its key, so it ends here."""
    key, secret = key.strip(), secret.strip()
    if not re.fullmatch(r"\w{1,100}", key, re.ASCII) or not re.fullmatch(r"\w{0,100}", secret, re.ASCII):
        raise Refusal("A Flickr key and its secret are made of letters and digits.")
    _write("flickr.json", Credentials(key, secret))


def forget() -> None:
    for name in ("flickr.json", "flickr-ticket.json"):
        Path(settings.LIBRARY, name).unlink(missing_ok=True)


def begin_sign_in() -> str:
    """The address at which Flickr asks the user, and then shows a code."""
    if not (app := require_key()).secret:
        raise Refusal("Signing in needs the key's secret too.")
    url, ticket = client.begin_sign_in(app)
    _write("flickr-ticket.json", ticket)
    return url


def finish_sign_in(code: str) -> Credentials:
    if not (ticket := _read("flickr-ticket.json")).token:
        raise Refusal("Begin signing in first.")
    _write("flickr.json", client.finish_sign_in(ticket, code))
    Path(settings.LIBRARY, "flickr-ticket.json").unlink()
    return credentials()


@transaction.atomic
def book_call() -> float:
    """Seconds until this call's turn. The turns are in the database, since several imports may share the key."""
    Counter.advance("flickr calls")
    now = time.time()
    turn = min(max(now, Preference.read("flickr next call", 0)), now + 60)
    Preference.write("flickr next call", turn + SECONDS_A_CALL)
    return float(turn - now)


def _read(name: str) -> Credentials:
    path = Path(settings.LIBRARY, name)
    try:
        return msgspec.json.decode(path.read_bytes(), type=Credentials) if path.exists() else Credentials()
    except msgspec.DecodeError as error:
        raise Refusal(f"{name} is damaged. `sightline flickr forget` removes it; then add the key again.") from error


def _write(name: str, secrets: Credentials) -> None:
    with replacing(Path(settings.LIBRARY, name), durable=True) as draft:
        draft.touch(0o600)
        draft.write_bytes(msgspec.json.encode(secrets))
