import pytest

from library.cli.main import main
from library.galleries.models import Share
from tests.cast import make_photo


@pytest.mark.parametrize("public", ["", "https://photos.example"])
def test_share_prints_only_the_path_unless_the_public_address_is_set(transactional_db, settings, capsys, public):
    settings.PUBLIC_URL = public
    assert main(["gallery", "add", "Covers", str(make_photo().pk)]) == 0
    capsys.readouterr()

    assert main(["gallery", "share", "Covers"]) == 0

    assert capsys.readouterr().out == f"{public}{Share.objects.get().get_absolute_url()}\n"
