import sqlite3
import struct
import zlib
from contextlib import closing

import pytest

from library.catalog.models import Collection, Photo, Stack
from library.errors import Refusal
from library.sources.lightroom.bringing import RootPlace, import_catalog, survey
from tests.files import packet, picture_file, raw_file
from tests.lightroom_catalog import write_catalog
from tests.reports import causes, counts, grouping, keywords_of, members_of


@pytest.fixture
def catalog(tmp_path):
    raw_file(tmp_path / "photos/2020/a.dng")
    picture_file(tmp_path / "photos/2020/a.JPG", 1, Xmp_xmp_Rating="1")
    picture_file(tmp_path / "photos/2020/Café.JPG", 2, Xmp_xmp_Rating="2")
    picture_file(tmp_path / "photos/2020/not in the catalog.jpg", 3)
    return write_catalog(tmp_path / "catalogs/Mine.lrcat")


@pytest.fixture
def bring(catalog, tmp_path, finished):
    return lambda: finished(import_catalog(catalog, {"d:\\Pictures": str(tmp_path / "photos")}))


def change(catalog, sql, *parameters):
    with closing(sqlite3.connect(catalog)) as database, database:
        database.execute(sql, parameters)


@pytest.mark.parametrize("folder_first", [False, True])
def test_marks_words_collections_and_stacks(catalog, bring, imported, tmp_path, folder_first):
    (tmp_path / "photos/2020/not in the catalog.jpg").unlink()
    if folder_first:
        imported(tmp_path / "photos")
    before = catalog.read_bytes()

    bring()

    assert grouping() == [["Café.JPG"], ["a.JPG", "a.dng"]]
    first, second = Photo.objects.get(name="a.JPG"), Photo.objects.get(name="Café.JPG")
    assert (first.rating, first.flag, first.label, first.title, first.caption) == (5, 1, "red", "Forum", "At dawn")
    assert (first.taken_iso, first.latitude, first.longitude) == ("2020-06-01T05:30:09.420000", 41.9, 12.5)
    assert keywords_of(first) == ["Ada", "Places|Rome"]
    assert [(face.person.name, face.x) for face in first.faces.all()] == [("Ada", pytest.approx(0.1))]
    assert (second.rating, second.flag, second.rotation, second.width) == (0, -1, 90, 64)
    assert members_of("Best") == ["Café.JPG", "a.JPG"]
    assert Collection.objects.get(name="Best").parent.name == "Travel"
    assert Collection.objects.get(name="Good").query == "rating=4&rating=5"
    assert first.stack == second.stack is not None
    assert second.stack_position < first.stack_position
    assert (catalog.read_bytes(), list(catalog.parent.iterdir())) == (before, [catalog])


def test_what_cannot_be_brought_is_listed(bring):
    report = bring()

    assert counts(report) == {"added": 3, "skipped": 4, "failed": 1}
    assert causes(report) == {"gone.jpg": "the catalog lists it, but it is not there"}
    assert set(causes(report, "skipped")) == {
        "a.dng (Mono)",
        "clip.mov",
        "Smart collection “Recent”",
        "Develop settings and crops",
    }


def test_a_second_import_brings_changes_and_undoes_nothing(catalog, bring):
    bring()
    Photo.objects.filter(name="a.JPG").change(label="blue")
    change(catalog, "UPDATE Adobe_images SET rating = 3 WHERE id_local = 1")
    change(catalog, "DELETE FROM AgLibraryKeywordImage WHERE tag = 4")

    assert counts(bring())["present"] == 3

    photo = Photo.objects.get(name="a.JPG")
    assert (photo.rating, photo.label, keywords_of(photo)) == (3, "blue", ["Places|Rome"])
    assert (Collection.objects.filter(name="Best").count(), Stack.objects.count()) == (1, 1)


def test_an_unrated_duplicate_takes_no_stars_away(catalog, bring, tmp_path):
    (tmp_path / "photos/2020/a.xmp").write_text(packet('xmp:Rating="5"'))
    change(catalog, "UPDATE AgLibraryFile SET baseName = 'a', extension = 'JPG' WHERE id_local = 3")

    bring()

    assert Photo.objects.get(name="a.JPG").rating == 5


def test_a_root_that_is_not_found_is_named_and_one_nearby_is_found(catalog, finished, tmp_path):
    assert survey(catalog) == [RootPlace("D:/Pictures/", 5, None)]
    assert "say where" in causes(finished(import_catalog(catalog, {})))["Pictures"]

    (tmp_path / "photos").rename(tmp_path / "Pictures")

    assert survey(catalog)[0].here == str(tmp_path / "Pictures")


def test_the_log_and_deflated_xmp_of_newer_catalogs_are_read(catalog, bring):
    xmp = packet(elements="<dc:title>Deflated</dc:title>").encode()
    with closing(sqlite3.connect(catalog, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute(
            "UPDATE Adobe_AdditionalMetadata SET xmp = ?", [struct.pack(">I", len(xmp)) + zlib.compress(xmp)]
        )
        bring()

    assert Photo.objects.get(name="a.JPG").title == "Deflated"


def test_a_catalog_that_is_open_or_is_none_is_refused(catalog, bring):
    catalog.write_text("Not a database, though long enough to be taken for one." * 20)
    assert "cannot be read as a Lightroom catalog" in bring().problem

    catalog.with_suffix(".lrcat.lock").touch()
    with pytest.raises(Refusal, match="Quit Lightroom"):
        bring()
