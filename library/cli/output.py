"""What commands print. Results go to standard output; progress and remarks to standard error."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def emit(options: argparse.Namespace, record: dict[str, Any], text: str) -> None:
    """Print one result: `record` with --json, else `text`."""
    print(json.dumps(record) if options.json else _plain(text))


def shown(path: str | None) -> str:
    """A photo has no path while another picture is in its file's place."""
    return path or "no file"


def remark(text: str) -> None:
    print(_plain(text), file=sys.stderr, flush=True)


class FileProblems:
    """Call it with each file that failed. It names them as they come, and counts them."""

    def __init__(self, verdict: str) -> None:
        self._verdict, self.count = verdict, 0

    def __call__(self, path: Path, cause: str) -> None:
        remark(f"{path} {self._verdict}: {cause}.")
        self.count += 1


def _plain(text: str) -> str:
    """A file name or a caption must not be able to drive the terminal."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)
