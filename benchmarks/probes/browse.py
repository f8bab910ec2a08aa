"""The Library module at the server. `benchmarks.browsing` times it in a browser."""

from collections.abc import Callable, Iterator

from benchmarks.harness import Probe, Server

MARKED = 10_000
WORDS = ["harbour", "e", "0012", "canon", "zebra"]


def probes(server: Server) -> Iterator[Probe]:
    total = server.get("/api/photos", limit=0).json()["total"]
    facets = {
        facet["name"]: [option["value"] for option in facet["options"]] for facet in server.get("/api/facets").json()
    }
    collections = [collection["id"] for collection in server.get("/api/collections").json()]
    folders = [node["key"] for top in server.get("/api/folders").json() for node in (top, *top["children"])]
    busiest = max(server.get("/api/facets").json()[0]["options"], key=lambda option: option["count"])["value"]

    def turn(values: list[str], round_: int) -> str:
        return values[round_ % len(values)]

    queries: dict[str, Callable[[int], str]] = {
        "everything": lambda n: f"order={turn(['asc', 'desc'], n)}",
        "each sort": lambda n: f"sort={turn(['name', 'rating', 'added'], n)}",
        "the busiest year": lambda n: f"date={busiest}&min_rating={n % 2}",
        "four filters": lambda n: f"min_rating={n % 4}&flag=unflagged&label=none&iso={turn(facets['iso'], n)}",
        "a keyword": lambda n: f"keyword={turn(facets['keyword'], n)}",
        "a folder": lambda n: f"folder={turn(folders, n)}",
        "a collection": lambda n: f"collection={turn(collections, n)}",
        "two words": lambda n: f"q={turn(WORDS, n)}+img",
        "a composition": lambda n: f"like={n + 1}",
    }

    def get(name: str, path: Callable[[int], str]) -> Probe:
        return Probe(name, lambda round_: server.get(path(round_)))

    for name, query in queries.items():
        yield get(f"grid: {name}", lambda n, query=query: f"/listing?{query(n)}")
        yield get(f"facets: {name}", lambda n, query=query: f"/api/facets?{query(n)}")
    yield get(
        "grid: jump", lambda n: f"/api/photos/by-id?ids={','.join(str(total * n // 22 + k) for k in range(1, 101))}"
    )
    yield get("GET /api/photos, deep in", lambda n: f"/api/photos?offset={total * n // 21}")
    yield get("GET /api/photos/ID", lambda n: f"/api/photos/{n + 1}")
    for path in ("/", "/duplicates/", "/duplicates/files/"):
        yield get(f"GET {path}", lambda _, path=path: path)
    for path in ("library", "folders", "keywords", "collections"):
        yield get(f"GET /api/{path}", lambda _, path=path: f"/api/{path}")
    yield from _edits(server, list(range(1, min(total, MARKED) + 1)))


def _edits(server: Server, many: list[int]) -> Iterator[Probe]:
    def rate(ids: list[int], round_: int) -> None:
        server.request("PATCH", "/api/photos", json={"ids": ids, "rating": round_ % 5 + 1})

    def rate_and_list(round_: int) -> None:
        rate([round_ + 1], round_)
        server.get("/listing")

    def tag(round_: int) -> None:
        server.post(f"/api/keywords/{('add', 'remove')[round_ % 2]}", {"ids": many, "keywords": ["timed"]})

    size = f"{len(many):,} photos"
    yield Probe("rate a photo, then list the grid", rate_and_list)
    yield Probe(f"rate {size}", lambda round_: rate(many, round_), 1000, rounds=5)
    yield Probe(f"undo that on {size}", lambda _: server.post("/api/undo"), 1000, rounds=5)
    yield Probe(f"tag or untag {size}", tag, 1000, rounds=5)
    yield Probe(f"what {size} share", lambda _: server.post("/api/photos/in-common", {"ids": many}), 1000, rounds=5)
    yield Probe("sightline keyword add", lambda n: server.run("keyword", "add", "timed", n + 1), 3000, rounds=2)
