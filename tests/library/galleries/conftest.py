import pytest

from library.galleries import curating
from tests.cast import ball, corridor, import_pictures, seascape


@pytest.fixture
def photos(db, tmp_path):
    pictures = {"sea.jpg": seascape(0.3), "hall.jpg": corridor(0.3, 0.5), "ball.jpg": ball(0.7, 0.5)}
    return list(import_pictures(tmp_path / "private-folder", pictures, analyse=False).values())


@pytest.fixture
def gallery(photos):
    """Of the sea and the hall. The ball stays outside."""
    return curating.create("Lines", [photo.pk for photo in photos[:2]])
