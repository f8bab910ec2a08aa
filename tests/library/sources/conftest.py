from types import SimpleNamespace

import pytest

from library.pipeline.running import work_here
from library.sources.flickr import account, client, fetching
from library.sources.folder import start_import
from library.sources.models import Import
from tests.flickr_stand_in import KEY, SECRET, StandIn


@pytest.fixture
def finished(db):
    """`finished(report)` does the work, short of analysis, and gives the report as it then stands."""

    def finished(report):
        work_here(analyse=False)
        return Import.objects.get(pk=report.pk)

    return finished


@pytest.fixture
def imported(finished, tmp_path):
    return lambda path=tmp_path: finished(start_import(path))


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
