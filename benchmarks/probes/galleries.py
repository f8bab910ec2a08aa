"""A gallery of 200 photos: editing it, visiting it and exporting it."""

import secrets
import time
from collections.abc import Iterator

from benchmarks.harness import Probe, Server

PHOTOS = list(range(1, 201))


def probes(server: Server) -> Iterator[Probe]:
    def name() -> str:
        return f"Benchmark {secrets.token_hex(4)}"

    gallery = server.post("/api/galleries", {"name": name(), "photos": PHOTOS}).json()
    page, api = f"/galleries/{gallery['id']}/", f"/api/galleries/{gallery['id']}"
    server.post(f"{api}/permissions", {"photos": PHOTOS})
    link = server.post(f"{api}/shares", {"allows_picks": True}).json()["url"].removeprefix(server.url)

    def reorder(round_: int) -> object:
        sections = [{"id": gallery["sections"][0]["id"], "photos": PHOTOS[round_:] + PHOTOS[:round_]}]
        return server.request("PUT", f"{api}/order", json={"sections": sections})

    def draft(search: str) -> Probe:
        return Probe(
            f"draft, {search}",
            lambda _: server.post("/api/gallery-drafts", {"name": name(), "search": search}),
            rounds=5,
        )

    def export(kind: str) -> Probe:
        def call(_: int) -> None:
            job = server.post(f"{api}/exports/{kind}").json()
            while job["state"] in ("waiting", "running"):
                time.sleep(0.2)
                job = server.get(f"/api/jobs/{job['id']}").json()
            server.get(f"/api/jobs/{job['id']}/download")

        return Probe(f"export 200 photos, {kind}", call, 120_000, rounds=1)

    for path in ("/galleries/", page, api, f"{api}/suggestions", f"{api}/shares", "/galleries/of/1/"):
        yield Probe(f"GET {path.replace(str(gallery['id']), 'ID')}", lambda _, path=path: server.get(path))
    yield Probe("shared page", lambda _: server.get(link))
    yield Probe("shared picture, first time", lambda round_: server.get(f"{link}{round_ + 1}/small.jpg"), 500)
    yield Probe("shared picture", lambda round_: server.get(f"{link}{round_ + 1}/small.jpg"))
    yield Probe("visitor's pick", lambda round_: server.post(f"{link}{round_ + 1}/pick", data={"picked": "true"}))
    yield Probe("note", lambda round_: server.request("PATCH", f"{api}/photos/{round_ + 1}", json={"note": "Look"}))
    yield Probe("reorder", reorder)
    yield Probe("arrange", lambda _: server.post(f"{api}/arrange"))
    yield from map(draft, ("like=1", "layout=perspective"))
    yield from map(export, ("lookbook", "sheet", "zip", "site"))
