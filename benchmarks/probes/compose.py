"""Search by example and by sketch, and the Compositions page."""

import json
from collections.abc import Iterator
from itertools import product
from tempfile import NamedTemporaryFile

import numpy as np

from benchmarks.harness import Probe, Server
from benchmarks.queries import FILTERS, SETTINGS, SKETCHES


def probes(server: Server) -> Iterator[Probe]:
    random = np.random.default_rng(0)
    last = max(result["id"] for result in server.post("/api/sketch?k=200", {"horizon": 0.5}).json()["results"])

    def some(count: int) -> str:
        return ",".join(map(str, random.integers(1, last, count)))

    def similar(name: str, filtered: str, examples: int = 1) -> Probe:
        def call(_: int) -> object:
            return server.get("/api/similar", like=some(examples), **SETTINGS[name](random), **FILTERS[filtered])

        return Probe(f"similar to {examples}, {name}{filtered}", call, rounds=40)

    def sketch(name: str, filtered: str) -> Probe:
        def call(_: int) -> object:
            return server.post("/api/sketch", {"aspect": 1.5} | SKETCHES[name](random), params=FILTERS[filtered])

        return Probe(f"sketch, {name}{filtered}", call, rounds=40)

    yield from (similar(*each) for each in product(SETTINGS, FILTERS))
    yield from (similar(name, "", examples=5) for name in ("default", "any sliders"))
    yield from (sketch(*each) for each in product(SKETCHES, ("", ", few pass")))
    yield Probe("similar, grouped", lambda _: server.get("/api/similar", like=some(1), group=True))
    named = {"name": "Timed", "sketch": {"horizon": 0.7}}
    yield Probe("POST /api/sketches", lambda _: server.post("/api/sketches", named), rounds=1)
    for path in ("/similar/?like=1", "/sketch/", "/compositions/", "/api/compositions", "/api/sketches"):
        yield Probe(f"GET {path}", lambda _, path=path: server.get(path))
    picture = {"file": ("dropped.jpg", server.get("/photos/1/thumbnail.jpg").content)}
    yield Probe("POST /api/similar/picture", lambda _: server.post("/api/similar/picture", files=picture), 1000, 5)
    yield Probe("sightline similar", lambda round_: server.run("similar", round_ + 1), 5000, rounds=2)
    yield Probe("sightline compositions", lambda _: server.run("compositions"), 5000, rounds=2)
    with NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(SKETCHES["a ring"](random), file)
        file.flush()
        yield Probe("sightline sketch", lambda _: server.run("sketch", file.name), 5000, rounds=2)
