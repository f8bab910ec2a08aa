import pytest
from hypothesis import given
from hypothesis import strategies as st

from library.errors import Refusal
from library.sources.flickr.addresses import Target, parse_address


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("https://www.flickr.com/photos/mo/", Target("photostream", "mo")),
        (" flickr.com/people/12%40N00/page3 ", Target("photostream", "12@N00")),
        ("https://www.flickr.com/photos/mo/with/55#top", Target("photostream", "mo")),
        ("https://www.flickr.com/photos/mo/55/in/album-7/", Target("photo", "mo", "55")),
        ("http://m.flickr.com/photos/mo/sets/7/page2?x=1", Target("album", "mo", "7")),
        ("https://www.flickr.com/photos/mo/albums", Target("albums", "mo")),
        ("https://www.flickr.com/photos/mo/galleries/7/", Target("gallery", "mo", "7")),
        ("https://www.flickr.com/photos/mo/favorites/", Target("favourites", "mo")),
        ("https://www.flickr.com/groups/birds/pool/page9", Target("group", id="birds")),
        ("https://www.flickr.com/photos/tags/thatch/", Target("search", terms={"tags": "thatch"})),
        (
            "https://flickr.com/search/?text=a+b&license=4%2C5&api_key=x",
            Target("search", terms={"text": "a b", "license": "4,5"}),
        ),
        ("https://flic.kr/p/r9qvLn", Target("photo", id="16504233985")),
        ("https://flic.kr/s/aHsk", Target("short link", id="https://flic.kr/s/aHsk")),
    ],
)
def test_addresses(address, target):
    assert parse_address(address) == target


@pytest.mark.parametrize(
    "address",
    [
        "https://flickr.com.invalid/photos/mo",
        "https://flickr.com@x.invalid/",
        "flickr.com",
        "flickr.com/photos/tags/%00",
    ],
)
def test_others_are_refused(address):
    with pytest.raises(Refusal, match="is not"):
        parse_address(address)


@given(st.sampled_from(["flickr.com/gp/", "flic.kr/s/", "flickr.com/"]), st.text())
def test_a_short_link_never_leaves_flickr(start, rest):
    try:
        target = parse_address(start + rest)
    except Refusal:
        return
    assert target.kind != "short link" or target.id.startswith(("https://flic.kr/", "https://www.flickr.com/gp/"))
