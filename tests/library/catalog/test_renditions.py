import io

import pytest
from PIL import Image

from analysis.drawing.overlay import LAYERS
from library.catalog.models import Photo
from tests.cast import corridor, import_pictures, seascape


@pytest.fixture
def photo(db, tmp_path):
    return import_pictures(tmp_path, {"sea.jpg": seascape(size=(900, 600))}, analyse=False)["sea.jpg"]


def served(client, url):
    return Image.open(io.BytesIO(client.get(url).content))


def test_a_rendition_is_cached_for_ever_only_under_its_own_key(owner_client, photo):
    assert "immutable" in owner_client.get(photo.thumbnail_url).headers["Cache-Control"]
    assert "no-cache" in owner_client.get(f"/photos/{photo.pk}/thumbnail.jpg?v=old").headers["Cache-Control"]


def test_the_thumbnail_stands_in_while_the_file_is_offline(owner_client, photo, tmp_path):
    (tmp_path / "sea.jpg").rename(tmp_path / "away")
    assert served(owner_client, photo.preview_url).size == (480, 320)
    assert owner_client.get(photo.preview_url).headers["Cache-Control"] == "no-store"

    (tmp_path / "away").rename(tmp_path / "sea.jpg")
    assert served(owner_client, photo.preview_url).size == (900, 600)


def test_an_offline_photo_can_be_turned(owner_client, photo, tmp_path):
    (tmp_path / "sea.jpg").unlink()
    Photo.objects.all().pixels_changed(rotation=90)

    turned = served(owner_client, Photo.objects.get().thumbnail_url).convert("L")

    assert turned.size == (320, 480)
    assert turned.getpixel((300, 240)) > turned.getpixel((20, 240)), "The sky is on the right."


def test_every_overlay_is_served_and_an_unknown_one_is_named(owner_client, tmp_path):
    photo = import_pictures(tmp_path, {"hall.jpg": corridor()})["hall.jpg"]

    def overlay(layers):
        return owner_client.get(f"/photos/{photo.pk}/overlay.svg", {"layers": layers})

    assert {overlay(name).status_code for name in LAYERS} == {200}
    assert all(b"<path" in overlay(name).content for name in ("thirds", "vanishing", "regions"))
    assert all(b"<image" in overlay(name).content for name in ("attention", "edges", "shapes"))
    assert b"no overlay called aura" in overlay("aura").content
