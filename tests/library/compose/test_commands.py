import json

import pytest

from library.cli import main as cli
from tests.cast import ball, corridor, import_pictures, seascape


@pytest.fixture
def run(db, tmp_path, capsys, monkeypatch):
    pictures = {"low.png": seascape(0.72), "high.png": seascape(0.25), "road.png": corridor(), "ball.png": ball(0.3)}
    import_pictures(tmp_path / "photos", pictures)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("library.upkeep.opening.open_library", lambda: None)

    def ran(command, *arguments):
        status = cli._run(command, [*arguments, "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return ran


def names(record):
    return [result["path"].rpartition("/")[2] for result in record["results"]]


def test_similar_takes_library_photos_and_other_files_and_goes_on_past_a_bad_one(run):
    seascape(0.7).save("other.png")
    status, (own, other), remarks = run("similar", "photos/road.png", "gone.png", "other.png", "-k", "4")
    assert (own["query"], sorted(names(own))) == ("photos/road.png", ["ball.png", "high.png", "low.png"])
    assert names(other)[0] == "low.png"
    assert (status, "gone.png is neither" in remarks) == (1, True)


def test_sketch_reads_files_and_names_a_bad_one(run, tmp_path):
    (tmp_path / "line.json").write_text('{"aspect": 1.5, "strokes": [[[0, 0.25], [1, 0.27]]]}')
    (tmp_path / "empty.json").write_text("{}")
    status, (found,), remarks = run("sketch", "empty.json", "line.json", "-k", "1")
    assert (status, names(found)) == (1, ["high.png"])
    assert "empty.json: The sketch cannot be used: it is empty" in remarks


def test_compositions_reports_the_library(run):
    _, (atlas,), _ = run("compositions")
    assert (atlas["analysed"], atlas["vanishing_points"]["total"]) == (4, 1)
