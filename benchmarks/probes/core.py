"""Status, accounts, pictures and the start of the command line."""

import subprocess
from collections.abc import Iterator

from benchmarks.harness import SIGHTLINE, Probe, Server, environment_for


def probes(server: Server) -> Iterator[Probe]:
    def page(path: str) -> Probe:
        return Probe(f"GET {path}", lambda round_: server.get(path.replace("ID", str(round_ + 1))))

    def first_line_of_list(_: int) -> None:
        environment = environment_for(server.library)
        with subprocess.Popen([*SIGHTLINE, "list"], env=environment, stdout=subprocess.PIPE) as process:
            assert process.stdout is not None
            assert process.stdout.readline()
            process.kill()

    yield from map(page, ("/status/", "/status/activity/", "/api/status", "/api/status/problems", "/account/"))
    yield from map(page, ("/photos/ID/thumbnail.jpg", "/photos/ID/overlay.svg?layers=vanishing,regions,triangles"))
    yield Probe("sightline --help", lambda _: server.run("--help"), 1000, rounds=3)
    yield Probe("sightline list, to the first line", first_line_of_list, 1000, rounds=3)
