"""Keywords that learn, separation, and the pages that start a style map or a gaze study."""

from collections.abc import Iterator

from benchmarks.harness import Probe, Server


def probes(server: Server) -> Iterator[Probe]:
    known = server.get("/api/studies/sets").json()
    keywords = [it["query"].partition("=")[2] for it in known if it["kind"] == "Keywords" and it["count"] >= 10]
    collections = [it["query"] for it in known if it["kind"] == "Collections"]
    name = next(it["name"] for it in known if it["query"] == f"keyword={keywords[0]}").replace(" › ", "|")

    def page(path: str) -> Probe:
        return Probe(f"GET {path}", lambda round_: server.get(path.replace("ID", keywords[round_ % len(keywords)])))

    def suggest(_: int) -> None:
        server.run("suggest", "--keyword", name)

    def suggest_with_no_cache(round_: int) -> None:
        for snapshot in (server.library / "cache").glob("scenes-*"):
            snapshot.unlink()
        suggest(round_)

    def after_a_mark(round_: int) -> None:
        """Any change makes it count the sets again."""
        server.request("PATCH", "/api/photos", json={"ids": [1], "rating": round_ % 5 + 1})
        server.get("/studies/separation/")

    def separate(round_: int) -> None:
        server.get("/studies/separation/", a=collections[round_], b=collections[round_ + 1])

    yield Probe("Learn and rank, from the database: sightline suggest", suggest_with_no_cache, 5000, rounds=1)
    yield Probe("Learn and rank, from the snapshot: sightline suggest", suggest, 5000, rounds=2)
    yield from map(page, ("/studies/keywords/ID/", "/api/studies/keywords/ID", "/studies/keywords/"))
    yield from map(page, ("/studies/", "/studies/separation/", "/studies/styles/", "/studies/gaze/"))
    yield Probe("GET /api/studies/sets", lambda _: server.get("/api/studies/sets"))
    yield Probe("Keywords for a photo", lambda round_: server.get(f"/api/studies/photos/{round_ + 1}/keywords"))
    yield Probe("GET /studies/separation/, after a mark", after_a_mark)
    yield Probe("Separate two collections", separate, rounds=10)
    yield Probe("Separate picks from rejects", lambda _: server.get("/studies/separation/", a="picks", b="rejects"))
