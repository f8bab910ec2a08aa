"""The slot search, and checking and exporting a crop."""

from collections.abc import Iterator

from benchmarks.harness import Probe, Server
from benchmarks.slots import SLOTS


def probes(server: Server) -> Iterator[Probe]:
    def search(name: str) -> Probe:
        slot = SLOTS[name]
        return Probe(
            f"slot, {name}", lambda n: server.post("/api/slot/search", slot | {"aspect": slot["aspect"] + n / 500}), 300
        )

    yield Probe("GET /slot/", lambda _: server.get("/slot/"))
    yield from map(search, SLOTS)
    crop = {"x": 0.1, "y": 0.1, "w": 0.6, "h": 0.6}
    choice = {"slot": SLOTS["spread"], "crop": crop}
    yield Probe("slot, check a crop", lambda n: server.post(f"/api/slot/photos/{n + 1}/check", choice))
    yield Probe("slot, export a crop", lambda n: server.get(f"/api/slot/photos/{n + 1}/crop.jpg", **crop), 2000, 5)
