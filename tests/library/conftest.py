from types import SimpleNamespace

import pytest

from library.sources.flickr import account, client, fetching
from tests.flickr_stand_in import KEY, SECRET, StandIn


@pytest.fixture
def flickr(db, monkeypatch):
    """The stand-in, with its key set. Its `slept` is how long the client would have waited."""
    with StandIn() as server:
        server.slept = []
        monkeypatch.setattr(client, "new_session", server.session)
        monkeypatch.setattr(fetching, "time", SimpleNamespace(sleep=server.slept.append))
        monkeypatch.setattr(account, "SECONDS_A_CALL", 0)
        account.set_key(KEY, SECRET)
        yield server
        server.shutdown()
