"""The import pages. `benchmarks.importing` times the imports themselves."""

from collections.abc import Iterator

from benchmarks.harness import Probe, Server


def probes(server: Server) -> Iterator[Probe]:
    def page(path: str) -> Probe:
        return Probe(f"GET {path}", lambda _: server.get(path))

    report = server.post("/api/imports/upload").json()["id"]
    yield from map(page, ("/import/", "/import/recent/", "/import/folders/", f"/import/{report}/"))
    yield from map(page, ("/api/imports", f"/api/imports/{report}/lines", "/api/roots", "/api/server-folders"))
    yield Probe("sightline folder list", lambda _: server.run("folder", "list"), 1000, rounds=3)
