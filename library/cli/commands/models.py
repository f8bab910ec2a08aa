"""Show the pretrained models, and fetch those that are missing."""

import argparse

from analysis.steps import MODELS
from library.cli.output import add_json_option, emit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(options: argparse.Namespace) -> None:
    for model in MODELS:
        path = model.fetch(retry=True)
        record = {"name": model.name, "path": path and str(path), "problem": None if path else model.refusal()}
        emit(options, record, f"{model.name} ({model.purpose}; {model.licence}): {path or model.refusal()}")
