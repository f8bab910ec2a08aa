"""People: their pages, and a decision, after which every suggestion is worked out again."""

from collections.abc import Iterator

from benchmarks.harness import Probe, Server


def probes(server: Server) -> Iterator[Probe]:
    people, groups, faces = (server.get(f"/api/{path}").json() for path in ("people", "faces/groups", "faces"))

    def page(path: str, among: list[dict[str, int]] = people) -> Probe:
        return Probe(
            f"GET {path}", lambda round_: server.get(path.replace("ID", str(among[round_ % len(among)]["id"])))
        )

    def name(round_: int) -> None:
        decision = {"action": "name", "faces": [faces[round_]["id"]], "name": people[round_]["name"]}
        server.post("/api/faces/decisions", decision)

    yield from map(page, ("/people/", "/people/unnamed/", "/people/hidden/", "/people/recognition/"))
    yield from map(page, ("/people/ID/", "/people/ID/suggestions/", "/api/people", "/api/faces?person=ID"))
    yield page("/people/groups/ID/", groups)
    yield page("/api/faces/groups")
    yield Probe("Name a face", name, 1000, rounds=5)
    yield Probe("sightline people list", lambda _: server.run("people", "list"), 2000, rounds=2)
