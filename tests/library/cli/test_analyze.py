import pytest
from PIL import Image

from tests.cast import corridor, save_pictures, seascape


def test_files_are_analysed_without_a_library_and_a_bad_one_stops_nothing(program, tmp_path):
    save_pictures(tmp_path, {"a/photo.jpg": corridor(0.3, 0.6, size=(1200, 800)), "b/photo.jpg": seascape(0.25)})
    files = [tmp_path / "a/photo.jpg", tmp_path / "missing.jpg", tmp_path / "b/photo.jpg"]

    hall, sea = program.records(
        "analyze", *files, "--maps", tmp_path / "maps", "--overlay", tmp_path / "maps", status=1
    )

    assert (hall["file"], hall["width"], hall["height"]) == (str(files[0]), 1200, 800)
    assert [hall["vanishing_point"][axis] for axis in "xy"] == pytest.approx([0.3, 0.6], abs=0.01)
    assert (sea["vanishing_point"], sea["layout"][0]) == (None, "horizon-high")
    assert len(list((tmp_path / "maps").iterdir())) == 6, "Namesakes do not overwrite each other."
    assert [Image.open(sea[kind]).mode for kind in ("segments", "attention", "overlay")] == ["L", "L", "RGB"]
    assert not program.library.exists()


def test_help_lists_the_commands_and_an_unknown_one_is_named(program):
    assert "  import         Add folders" in program.run("--help").stdout
    assert "no command called improt" in program.run("improt", status=1).stderr
    assert not program.library.exists()
