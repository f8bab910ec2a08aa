"""Labelled photos as the attention, subject, horizon and layout read-outs are fitted on them."""

import csv
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from analysis import backbone, dense
from analysis.picture import Picture
from benchmarks.datasets import Dataset, Row, data_parser

FOLDS = 5
LABELS = Path(__file__).parent / "labels"


@dataclass(frozen=True)
class Source:
    data: Path
    cache: Path | None
    with_backbone: bool

    def readout_name(self, name: str) -> str:
        return name if self.with_backbone else name + dense.WITHOUT_BACKBONE


@dataclass(frozen=True)
class Sample:
    source: Source
    set_name: str
    file: str
    mirrored: bool = False

    @property
    def fold(self) -> int:
        """By the file's name, so that a photo is in one fold for every read-out, in every set, mirrored or not."""
        return zlib.crc32(Path(self.file).name.encode()) % FOLDS

    def both_ways(self) -> tuple["Sample", "Sample"]:
        return replace(self, mirrored=False), replace(self, mirrored=True)

    def picture(self) -> Picture:
        picture = Dataset(self.source.data / self.set_name).picture(self.file, mirrored=self.mirrored)
        if not self.source.with_backbone:
            picture.derived[backbone.features.__wrapped__] = None
        elif self.source.cache:
            kept = self.source.cache / self.set_name / f"{self.file.replace('/', '_')}.{self.mirrored:d}.npz"
            picture.derived[backbone.features.__wrapped__] = _kept_features(picture, kept)
        return picture


def parse_source(description: str | None) -> Source:
    parser = data_parser(description)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the backbone's features between runs")
    parser.add_argument("--no-backbone", action="store_true", help="fit the stand-in that reads colour and texture")
    args = parser.parse_args()
    if not args.no_backbone and backbone.MODEL.fetch() is None:
        parser.error(backbone.MODEL.refusal())
    return Source(args.data, args.cache, not args.no_backbone)


def own_labels(name: str) -> list[Row]:
    """A model-labelled table of `benchmarks/labels/`."""
    with (LABELS / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _kept_features(picture: Picture, path: Path) -> backbone.Features:
    if not path.exists():
        found = backbone.features(picture)
        assert found is not None
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, s=found.summary, l=found.layers.astype(np.float16), f=found.focus)
    with np.load(path) as kept:
        return backbone.Features(kept["s"], kept["l"].astype(np.float32), kept["f"])
