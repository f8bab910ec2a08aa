"""People: their pages, and decisions, after which every suggestion is worked out again."""

import re
import time
from collections.abc import Iterator

from benchmarks.harness import Probe, Server


def probes(server: Server) -> Iterator[Probe]:
    people, groups, faces = (server.get(f"/api/{path}").json() for path in ("people", "faces/groups", "faces"))
    last = people[-1]["id"]

    def page(path: str, among: list[dict[str, int]] = people) -> Probe:
        return Probe(
            f"GET {path}", lambda round_: server.get(path.replace("ID", str(among[round_ % len(among)]["id"])))
        )

    def name(round_: int) -> None:
        decision = {"action": "name", "faces": [faces[round_]["id"]], "name": people[round_]["name"]}
        server.post("/api/faces/decisions", decision)

    def name_and_wait(round_: int) -> None:
        name(round_)
        while any(stage["label"] == "Suggesting names" for stage in server.get("/api/status").json()["stages"]):
            time.sleep(0.1)

    def merge_and_undo(round_: int) -> None:
        server.post(f"/api/people/{people[round_]['id']}/merge?into={last}")
        server.post("/api/undo")

    def hide_and_undo(round_: int) -> None:
        server.submit("/people/decide/", action="hide", face=faces[-1 - round_]["id"])
        [offered] = re.findall(r'name="edit" value="(\d+)"', server.get("/people/hidden/").text)
        server.submit("/people/undo/", edit=offered)

    def change(**fields: object) -> None:
        server.request("PATCH", f"/api/people/{last}", json=fields)

    yield from map(page, ("/people/", "/people/unnamed/", "/people/hidden/", "/people/recognition/"))
    yield from map(page, ("/people/ID/", "/people/ID/suggestions/", "/api/people", "/api/faces?person=ID"))
    yield page("/people/groups/ID/", groups)
    yield page("/api/faces/groups")
    yield Probe("Name a face", name, rounds=10)
    yield Probe("Undo that", lambda _: server.post("/api/undo"), rounds=10)
    yield Probe("Name a face, until a worker has made the suggestions", name_and_wait, 10_000, rounds=2)
    yield Probe("Merge two people, and undo that", merge_and_undo, 1000, rounds=3)
    yield Probe("Hide a face on the page, and undo that", hide_and_undo, 300, rounds=5)
    yield Probe("Hide a person from lists, by the API", lambda round_: change(hidden=round_ % 2 == 0), rounds=5)
    yield Probe("Show a person in lists, on the page", lambda _: server.submit(f"/people/{last}/edit/", action="show"))
    yield page("/api/faces/recognition")
    yield page("/people/faces/ID.jpg", faces)
    yield Probe("sightline people list", lambda _: server.run("people", "list"), 2000, rounds=2)
