"""Audit files, rows, caches and index; exit 1 on a problem."""

import argparse
from collections.abc import Iterator

from tqdm import tqdm

from library.catalog.models import Photo
from library.cli.output import add_json_option, emit, remark
from library.cli.progress import ProgressLine
from library.pipeline.running import work_until_done
from library.search.indexing import bring_up_to_date
from library.upkeep.audit import Fault, audit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repair", action="store_true", help="rebuild what can be rebuilt; originals are not touched")
    parser.add_argument("--quick", action="store_true", help="trust a file whose size and date are unchanged")
    add_json_option(parser)


def run(options: argparse.Namespace) -> int:
    if options.repair:
        _repair()
    count = mendable = 0
    for fault in _faults(checksums=not options.quick):
        record = {"kind": fault.kind, "subject": fault.subject, "problem": fault.problem}
        emit(options, record, f"{fault.subject}: {fault.problem}")
        count += 1
        mendable += fault.mend is not None
    advice = f" `sightline verify --repair` can mend {mendable:,}." if mendable and not options.repair else ""
    remark(f"Problems: {count:,}.{advice}" if count else "No problems.")
    return int(count > 0)


def _repair() -> None:
    for fault in _faults(checksums=False):
        if fault.mend:
            remark(f"Mending. {fault.subject}: {fault.problem}")
            fault.mend()
    work_until_done(ProgressLine())
    bring_up_to_date()


def _faults(*, checksums: bool) -> Iterator[Fault]:
    with tqdm(total=Photo.objects.count(), unit=" photos", disable=None, leave=False, delay=1) as bar:
        yield from audit(checksums=checksums, tick=bar.update)
