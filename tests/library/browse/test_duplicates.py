import skimage.data
from PIL import Image

from library.catalog.keywords import keyword_at, tag
from library.pipeline.running import work_here
from tests.cast import import_pictures, seascape


def test_copies_are_found_reviewed_and_stay_settled(call, owner_client, tmp_path):
    cat, coffee = Image.fromarray(skimage.data.chelsea()), Image.fromarray(skimage.data.coffee())
    pictures = {"small.jpg": cat.reduce(2), "cat.jpg": cat, "sea.jpg": seascape(), "backup/sea.jpg": seascape()}
    pictures |= {"coffee.jpg": coffee, "cup.png": coffee.reduce(2)}
    ids = {name: photo.pk for name, photo in import_pictures(tmp_path, pictures).items()}
    tag([ids["small.jpg"]], keyword_at("cat"))

    def groups():
        owner_client.post("/duplicates/search/")
        work_here()
        return {frozenset(group) for group in call("GET", "/duplicates")}

    cats, cups = [ids["cat.jpg"], ids["small.jpg"]], [ids["coffee.jpg"], ids["cup.png"]]
    assert groups() == {frozenset(cats), frozenset(cups)}
    page = owner_client.get("/duplicates/").text
    assert page.index("cat.jpg") < page.index("small.jpg")
    call("POST", "/duplicates/settle", keep=cats[:1], trash=cats[1:])
    call("POST", "/duplicates/settle", keep=cups, trash=[])
    assert groups() == set()
    assert [keyword["name"] for keyword in call("GET", f"/photos/{cats[0]}")["keywords"]] == ["cat"]
    assert str(tmp_path / "backup/sea.jpg") in owner_client.get("/duplicates/files/").text


def test_an_empty_library_has_none(owner_client):
    owner_client.post("/duplicates/search/")
    work_here()
    assert "Nothing to review" in owner_client.get("/duplicates/").text
