"""Copies, pairs, moves and edits: what becomes of photos and their marks."""

import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from library.catalog.collections import add_photos
from library.catalog.keywords import keyword_at, tag
from library.catalog.models import Collection, File, Photo
from tests.files import bag, packet, picture_file, quadrants, raw_file, region, regions, tagged
from tests.reports import causes, counts, grouping, keywords_of, members_of, photo_at


@pytest.fixture
def marked(tmp_path, imported):
    """a.jpg, analysed, with five stars, a keyword and a place in a collection."""
    path = picture_file(tmp_path / "a.jpg", Xmp_xmp_Rating="1")
    imported()
    photo = photo_at(path)
    Photo.objects.change(rating=5, analysis=Photo.Analysis.DONE)
    tag([photo.pk], keyword_at("Mine"))
    add_photos(Collection.objects.create(name="Best"), [photo.pk])
    return photo


def assert_marked(photo):
    assert (photo.rating, keywords_of(photo), photo.memberships.count()) == (5, ["Mine"], 1)


def test_a_moved_and_renamed_file_keeps_its_photo(tmp_path, marked, imported):
    (tmp_path / "new").mkdir()
    (tmp_path / "a.jpg").rename(tmp_path / "new/b.jpg")

    assert counts(imported()) == {"present": 1}
    photo = photo_at(tmp_path / "new/b.jpg")
    assert (photo, photo.name, photo.analysis, grouping()) == (marked, "b.jpg", Photo.Analysis.DONE, [["b.jpg"]])
    assert_marked(photo)


def test_a_file_that_is_renamed_and_given_a_title_at_once_keeps_its_photo(tmp_path, marked, imported):
    tagged((tmp_path / "a.jpg").rename(tmp_path / "b.jpg"), Xmp_dc_title="Dawn")
    imported()

    assert (Photo.objects.get().title, Photo.objects.get().analysis, grouping()) == (
        "Dawn",
        Photo.Analysis.DONE,
        [["b.jpg"]],
    )
    assert_marked(Photo.objects.get())


def test_a_change_of_letter_case_is_a_rename_also_where_the_old_name_still_answers(tmp_path, marked, imported):
    if not (tmp_path / "A.JPG").exists():
        (tmp_path / "A.JPG").hardlink_to(tmp_path / "a.jpg")

    imported(tmp_path / "A.JPG")

    assert grouping() == [["A.JPG"]]


def test_a_deleted_file_is_missing_and_loses_nothing(tmp_path, marked, imported):
    (tmp_path / "a.jpg").unlink()
    imported()

    assert File.objects.get().missing
    assert_marked(Photo.objects.get())


def test_an_edited_file_is_analysed_again(tmp_path, marked, imported):
    picture_file(tmp_path / "a.jpg", 9, Exif_Image_Orientation=6, Xmp_xmp_Rating="1")

    assert counts(imported()) == {"updated": 1}
    photo = Photo.objects.get()
    assert (photo.analysis, photo.width, photo.height) == (Photo.Analysis.DUE, 64, 96)
    assert photo.thumbnail_url != marked.thumbnail_url
    assert_marked(photo)


def test_new_metadata_in_a_file_needs_no_new_analysis(tmp_path, marked, imported):
    tagged(tmp_path / "a.jpg", Xmp_dc_title="Dawn")
    imported()

    assert (Photo.objects.get().title, Photo.objects.get().analysis) == ("Dawn", Photo.Analysis.DONE)
    assert_marked(Photo.objects.get())


def test_an_edited_copy_becomes_a_photo_with_the_same_marks(tmp_path, marked, imported):
    shutil.copy(tmp_path / "a.jpg", tmp_path / "b.jpg")
    imported()
    picture_file(tmp_path / "a.jpg", 9)
    imported()

    assert members_of("Best") in (["a.jpg", "b.jpg"], ["b.jpg", "a.jpg"])
    assert photo_at(tmp_path / "b.jpg") == marked
    assert_marked(photo_at(tmp_path / "a.jpg"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.permutations(range(5)))
def test_photos_follow_their_content_through_any_renumbering(tmp_path, imported, names):
    """Each example renames the files that the one before it left."""
    for path in tmp_path.iterdir():
        path.unlink()
    paths = [picture_file(tmp_path / f"{name}.png", shade) for shade, name in enumerate(names[:3])]
    imported()
    for shade, path in enumerate(paths):
        Photo.objects.filter(pk=photo_at(path).pk, title="").change(title=f"shade {shade}")

    assert [photo_at(path).title for path in paths] == ["shade 0", "shade 1", "shade 2"]
    assert Photo.objects.count() == 3


@pytest.mark.parametrize("raw_first", [True, False])
def test_raw_and_jpeg_are_one_photo_shown_by_the_jpeg(tmp_path, imported, raw_first):
    makers = [lambda: raw_file(tmp_path / "IMG_1.DNG"), lambda: picture_file(tmp_path / "img_1.jpg")]
    for make in makers if raw_first else reversed(makers):
        make()
        imported()
    picture_file(tmp_path / "IMG_1.png", 2)
    imported()

    assert grouping() == [["IMG_1.DNG", "img_1.jpg"], ["IMG_1.png"]]
    assert (photo_at(tmp_path / "IMG_1.DNG").name, photo_at(tmp_path / "IMG_1.DNG").width) == ("img_1.jpg", 96)


def test_namesakes_of_different_days_are_two_photos(tmp_path, imported):
    tagged(raw_file(tmp_path / "a.dng"), Exif_Photo_DateTimeOriginal="2020:01:01 10:00:00")
    picture_file(tmp_path / "a.jpg", Exif_Photo_DateTimeOriginal="2023:01:01 10:00:00")
    imported()

    assert grouping() == [["a.dng"], ["a.jpg"]]


@pytest.mark.parametrize("alone", ["a.dng", "a.jpg"])
@pytest.mark.parametrize("folder", ["1 before", "3 after"])
def test_a_pair_and_a_copy_of_one_half_are_one_photo(tmp_path, imported, alone, folder):
    raw_file(tmp_path / "2/a.dng")
    picture_file(tmp_path / "2/a.jpg")
    (tmp_path / folder).mkdir()
    shutil.copy(tmp_path / "2" / alone, tmp_path / folder)
    imported()

    assert grouping() == [sorted(["a.dng", "a.jpg", alone])]


def test_only_what_a_sidecar_changes_is_taken_over(tmp_path, imported):
    path, sidecar = picture_file(tmp_path / "a.jpg"), tmp_path / "a.xmp"
    ada = regions(region("Ada", 0.5, 0.5, 0.2, 0.2))
    sidecar.write_text(packet('xmp:Rating="1" xmp:Label="Red"', bag("dc:subject", "stays", "goes", "unwanted") + ada))
    imported()
    Photo.objects.change(label="blue")
    photo_at(path).taggings.filter(keyword__name="unwanted").delete()
    sidecar.write_text(packet('xmp:Rating="3" xmp:Label="Green"', bag("dc:subject", "stays", "new", "unwanted") + ada))

    report = imported()

    photo = photo_at(path)
    assert (photo.rating, photo.label, keywords_of(photo)) == (3, "blue", ["new", "stays"])
    assert "keeps its own label" in causes(report, "updated")["a.jpg"]
    assert [face.person.name for face in photo.faces.all()] == ["Ada"]


@pytest.mark.parametrize("moved", [False, True])
def test_losing_a_sidecar_loses_no_mark(tmp_path, imported, moved):
    path = picture_file(tmp_path / "a.jpg", Xmp_xmp_Rating="1", Xmp_dc_subject="old")
    (tmp_path / "a.xmp").write_text(packet('xmp:Rating="4"', bag("dc:subject", "new")))
    imported()
    path.rename(tmp_path / "b.jpg") if moved else (tmp_path / "a.xmp").unlink()
    imported()

    assert (Photo.objects.get().rating, keywords_of(Photo.objects.get())) == (4, ["new"])


def test_a_sidecar_that_breaks_loses_no_mark(tmp_path, imported):
    picture_file(tmp_path / "a.jpg", Xmp_xmp_Rating="1", Xmp_dc_subject="old")
    (tmp_path / "a.xmp").write_text(packet('xmp:Rating="4"', bag("dc:subject", "new")))
    imported()
    (tmp_path / "a.xmp").write_text("<x:xmpmeta")

    report = imported()

    assert "a.xmp was not read" in report.lines.get().cause
    assert (Photo.objects.get().rating, keywords_of(Photo.objects.get())) == (4, ["new"])


def test_a_raw_is_turned_as_its_sidecar_says(tmp_path, imported):
    raw_file(tmp_path / "a.dng")
    imported()
    for orientation, shape in [(6, (90, 128)), (3, (180, 192)), (1, (0, 192))]:
        (tmp_path / "a.xmp").write_text(packet(f'tiff:Orientation="{orientation}"' + " " * orientation))
        imported()
        assert (Photo.objects.get().rotation, Photo.objects.get().width) == shape


def test_broken_xmp_inside_a_file_does_not_silence_its_sidecar(tmp_path, imported):
    quadrants().save(tmp_path / "a.jpg", xmp=packet()[:-9].encode())
    for sidecar in (packet('xmp:Rating="1"'), packet('xmp:Rating="4" ')):
        (tmp_path / "a.xmp").write_text(sidecar)
        imported()

    assert Photo.objects.get().rating == 4


def test_a_deleted_file_is_noticed_though_another_folder_has_gained_one(tmp_path, imported):
    gone = picture_file(tmp_path / "1/a.jpg", 1)
    imported()
    gone.unlink()
    picture_file(tmp_path / "2/b.jpg", 2)
    imported()

    assert dict(File.objects.values_list("name", "missing")) == {"a.jpg": True, "b.jpg": False}
