"""The photos behind a Flickr address, page by page."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from library.errors import Refusal
from library.sources.flickr.addresses import Target, parse_address
from library.sources.flickr.client import Client
from library.sources.flickr.replies import Reply, content, first, objects, plain_text, whole

PER_PAGE = 500
SEARCH_CAP = 4000  # No search gives more, whatever its total says.
SIZES = ("o", "6k", "5k", "4k", "3k", "k", "h", "l", "c", "z", "m", "s")  # From the original down.
_EXTRAS = ",".join(["media", *(f"url_{size}" for size in SIZES)])
_UNFILTERED = 3  # Also what is marked moderate or restricted, which only a signed-in account is given.
_FLICKR_OPENED = 1_072_915_200  # 2004


@dataclass
class Listing:
    """`key`, `title` and `description` are those of the collection that it becomes, if any."""

    client: Client
    method: str
    arguments: dict[str, object]
    key: str = ""
    title: str = ""
    description: str = ""
    total: int = 0  # Known once the first photo has come.
    _seen: set[str] = field(default_factory=set)

    def __iter__(self) -> Iterator[Reply]:
        """Each photo once, though uploads shift the pages meanwhile."""
        self._seen.clear()
        opening = self._page(1)
        self.total = whole(opening.get("total"))
        self.title = self.title or content(opening.get("title"))
        yield from self._pages(opening)
        if self.method == "photos.search" and self.total > SEARCH_CAP:
            yield from self._window(_FLICKR_OPENED, whole(self.arguments["max_upload_date"]))

    def _window(self, start: int, end: int) -> Iterator[Reply]:
        """Get past the cap by halving the span of upload dates until each part is under it."""
        opening = self._page(1, min_upload_date=start, max_upload_date=end)
        if whole(opening.get("total")) > SEARCH_CAP and end > start:
            middle = (start + end) // 2
            yield from self._window(middle + 1, end)
            yield from self._window(start, middle)
        else:
            yield from self._pages(opening, min_upload_date=start, max_upload_date=end)

    def _pages(self, page: Reply, **window: int) -> Iterator[Reply]:
        number = 1
        while photos := objects(page.get("photo")):
            for photo in photos:
                if (id_ := str(whole(photo.get("id")))) not in self._seen:
                    self._seen.add(id_)
                    yield photo | {"id": id_}
            capped = self.method == "photos.search" and number * (whole(page.get("perpage")) or PER_PAGE) >= SEARCH_CAP
            if capped or number >= whole(page.get("pages")):
                return
            number += 1
            page = self._page(number, **window)

    def _page(self, number: int, **window: int) -> Reply:
        reply = self.client.call(self.method, **self.arguments | window, extras=_EXTRAS, per_page=PER_PAGE, page=number)
        return first(reply.get("photos") or reply.get("photoset"))


def resolved(client: Client, target: Target) -> Target:
    """`target` with short links followed and its owner's alias turned into an id."""
    for _ in range(4):
        if target.kind == "short link":
            target = parse_address(client.redirect(target.id))
    if target.kind == "short link":
        raise Refusal("That short link leads in a circle.")
    if target.kind == "photo" or not target.owner or re.fullmatch(r"\d+@N\d+", target.owner):
        return target
    user = client.call("urls.lookupUser", url=f"https://www.flickr.com/photos/{target.owner}/")["user"]
    return Target(target.kind, user["id"], target.id, target.terms)


def listings(client: Client, target: Target) -> Iterator[Listing]:
    """For a `resolved` target other than a single photo. A photostream is followed by its albums."""
    user, now = target.owner, int(time.time())
    if target.kind == "photostream":
        yield Listing(client, "people.getPhotos", {"user_id": user, "max_upload_date": now, "safe_search": _UNFILTERED})
    if target.kind in ("photostream", "albums"):
        yield from _albums(client, user)
    elif target.kind == "album":
        yield _album(client, user, target.id)
    elif target.kind == "gallery":
        url = f"https://www.flickr.com/photos/{user}/galleries/{target.id}/"
        gallery = client.call("urls.lookupGallery", url=url)["gallery"]
        words = content(gallery.get("title")), plain_text(gallery.get("description"))
        yield Listing(client, "galleries.getPhotos", {"gallery_id": gallery["id"]}, f"gallery:{target.id}", *words)
    elif target.kind == "group":
        group = client.call("urls.lookupGroup", url=f"https://www.flickr.com/groups/{target.id}/")["group"]
        name = content(group.get("groupname"))
        yield Listing(client, "groups.pools.getPhotos", {"group_id": group["id"]}, f"group:{group['id']}", name)
    elif target.kind == "favourites":
        name = content(client.call("people.getInfo", user_id=user)["person"].get("username"))
        yield Listing(client, "favorites.getList", {"user_id": user}, f"favourites:{user}", f"Favourites of {name}")
    elif target.kind == "search":
        terms = {"sort": "interestingness-desc", **target.terms, **({"user_id": user} if user else {})}
        arguments: dict[str, object] = {**terms, "media": "photos", "max_upload_date": now}
        key = f"search:{sorted(terms.items())}"
        yield Listing(client, "photos.search", arguments, key, terms.get("text") or terms["tags"])


def _album(client: Client, user: str, id_: str, title: str = "", description: str = "") -> Listing:
    arguments: dict[str, object] = {"photoset_id": id_, "user_id": user}
    return Listing(client, "photosets.getPhotos", arguments, f"album:{id_}", title, description)


def _albums(client: Client, user: str) -> Iterator[Listing]:
    number = pages = 1
    while number <= pages:
        page = client.call("photosets.getList", user_id=user, per_page=PER_PAGE, page=number)["photosets"]
        for album in objects(page.get("photoset")):
            words = content(album.get("title")), plain_text(album.get("description"))
            yield _album(client, user, str(album["id"]), *words)
        number, pages = number + 1, whole(page.get("pages"))
