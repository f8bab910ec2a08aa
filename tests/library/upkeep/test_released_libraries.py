"""A library that an earlier release made opens whole. Its first folder is unplugged, so nothing is found anew."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests

from tests.cast import corridor, save_pictures

BALL, HALL, SEA = 1, 2, 3


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("released/*.sql")), ids=lambda path: path.stem)
def test_a_released_library_opens_whole(program, tmp_path, dump):
    program.library.mkdir()
    with closing(sqlite3.connect(program.library / "library.sqlite3")) as database:
        database.executescript(dump.read_text("utf-8").replace("/PHOTOS", str(tmp_path)))
        database.execute("PRAGMA journal_mode=WAL")
    save_pictures(tmp_path / "later", {"other hall.jpg": corridor(0.37, 0.45)})

    with program.serving() as server:
        server.wait_until_analysed(4)  # The import that was waiting has brought the fourth.
        ball, hall, sea = (server.api("GET", f"/photos/{photo}") for photo in (BALL, HALL, SEA))

        assert (hall["rating"], hall["flag"], hall["label"], hall["title"]) == (4, 1, "red", "The hall")
        assert (sea["crop"], sea["corrected"]) == ({"x": 0.1, "y": 0.1, "w": 0.8, "h": 0.8}, ["horizon"])
        assert [person["name"] for person in ball["people"]] == ["Red Ball"]

        point = hall["analysis"]["vanishing_point"]
        assert (point["x"], point["y"]) == pytest.approx((0.35, 0.45), abs=0.01)
        assert server.api("GET", "/similar?like=4")["results"][0]["id"] == HALL

        for query, expected in {"collection=1": [SEA, HALL], "collection=2": [HALL], "keyword=1": [SEA]}.items():
            assert [photo["id"] for photo in server.api("GET", f"/photos?{query}")["photos"]] == expected

        with requests.Session() as visitor:
            visitor.trust_env = False
            assert "It leads the eye in." in visitor.get(f"{server.url}/s/a-made-up-share-token/").text

        assert server.api("POST", "/undo")["title"] == "Change stars, flag, label, title"
        assert server.api("GET", f"/photos/{HALL}")["title"] == ""

    assert program.records("list")[SEA - 1]["keywords"] == ["Places|Søndervig"]
    assert {"name": "editor", "role": "editor"} in program.records("user", "list")
    faults = program.records("verify", status=1)
    assert {fault["kind"] for fault in faults} == {"file", "cache"}, "Only the pictures are missing."
