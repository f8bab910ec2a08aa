"""Findings and guides as things to draw. Pages, PDFs and `analyze --overlay` all render these."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from PIL import Image

from analysis import attention, edges, faces, horizon, segments, sympad, triangles, vanishing
from analysis.arrays import Bytes
from analysis.geometry import Box, Point
from analysis.picture import Picture
from analysis.step import Findings, Step

AMBER, CYAN, GREEN, PINK, WHITE = "#ffc247", "#5ad1ff", "#7be495", "#ff7ab8", "#ffffff"
SERIES = (CYAN, PINK, GREEN, AMBER, "#b79bff", "#ff8a5c", "#4fe0cf", "#e6f06b")
TRIANGLES_SHOWN = 3


@dataclass(frozen=True)
class Path:
    """A line through `points`, in fractions of the picture."""

    points: Sequence[Point]
    colour: str
    weight: float = 2.0  # In screen pixels.
    closed: bool = False
    fill: float = 0.0  # Opacity.


@dataclass(frozen=True)
class Dot:
    at: Point
    colour: str


@dataclass(frozen=True)
class Wash:
    """RGBA pixels stretched over the whole frame."""

    pixels: Bytes
    smooth: bool = True


Shape = Path | Dot | Wash


@dataclass(frozen=True)
class Layer:
    label: str
    steps: tuple[Step[Any], ...]
    draw: Callable[..., Iterable[Shape]]  # Takes the results of `steps`, or the picture if it `needs_pixels`.
    needs_pixels: bool = False


def overlay_of(findings: Findings, layers: Iterable[str], image: Callable[[], Image.Image]) -> list[Shape]:
    """A layer whose findings are not there draws nothing. `image` is called only for those that need the pixels."""
    shapes: list[Shape] = []
    for layer in (LAYERS[name] for name in layers):
        if layer.needs_pixels:
            shapes += layer.draw(Picture(image()))
        elif all(step in findings for step in layer.steps):
            shapes += layer.draw(*(findings[step] for step in layer.steps))
    return shapes


def _grid(share: float) -> Iterator[Shape]:
    for at in (share, 1 - share):
        yield Path([Point(at, 0), Point(at, 1)], WHITE, 1)
        yield Path([Point(0, at), Point(1, at)], WHITE, 1)


def _diagonals() -> Iterator[Shape]:
    return (Path([Point(0, y), Point(1, 1 - y)], WHITE, 1) for y in (0, 1))


def box_outline(box: Box, colour: str, weight: float = 2.0) -> Path:
    corners = [Point(box.x, box.y), Point(box.right, box.y), Point(box.right, box.bottom), Point(box.x, box.bottom)]
    return Path(corners, colour, weight, closed=True)


def _vanishing(found: vanishing.Vanishing) -> Iterator[Shape]:
    if point := found.point:
        for line in found.lines[:12]:
            yield Path([min(line, key=lambda end: np.hypot(end.x - point.x, end.y - point.y)), point], AMBER, 0.6)
            yield Path(line, AMBER)
        yield Dot(point, AMBER)


def _horizon(found: horizon.Horizon) -> Iterator[Shape]:
    if found.line:
        yield Path(found.line, GREEN)


def _regions(found: segments.Segments) -> Iterator[Shape]:
    for region in np.unique(found.labels):
        # Doubled, so that an outline through pixel centres lies close to the boundary between pixels.
        mask = (found.labels == region).astype(np.uint8).repeat(2, 0).repeat(2, 1)
        last = np.array(mask.shape[::-1]) - 1
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            corners = cv2.approxPolyDP(contour, 1.6, closed=True)[:, 0] / last
            colour = SERIES[region % len(SERIES)]
            yield Path([Point(x, y) for x, y in corners.tolist()], colour, 1.2, closed=True, fill=0.22)


def _triangles(found: triangles.Triangles) -> Iterator[Shape]:
    for triangle, colour in zip(found.main[:TRIANGLES_SHOWN], SERIES, strict=False):
        yield from triangle_shapes(triangle.points, colour)


def triangle_shapes(points: Sequence[Point], colour: str = CYAN) -> list[Shape]:
    """The two sides that were seen are drawn heavier than the one that the eye completes."""
    return [Path(points, colour, 0.6, closed=True, fill=0.14), Path(points, colour, 2.5)]


def _faces(found: faces.Faces) -> Iterator[Shape]:
    return (box_outline(face.box, PINK) for face in found.faces)


def _subject(found: attention.Attention) -> Iterator[Shape]:
    if found.subject:
        yield box_outline(found.subject.box, WHITE)


def _attention(found: attention.Attention) -> Iterator[Shape]:
    yield heat_wash(found.heat)


def heat_wash(heat: Bytes) -> Wash:
    colours = cv2.applyColorMap(heat, cv2.COLORMAP_INFERNO)[..., ::-1]
    return Wash(np.dstack([colours, np.full_like(heat, 150)]))


def _edges(picture: Picture) -> Iterator[Shape]:
    strength = edges.edge_map(picture)
    yield Wash(np.dstack([strength, strength, strength, np.full_like(strength, 225)]))


def _shapes(found: sympad.Sympad) -> Iterator[Shape]:
    palette = np.array([[*bytes.fromhex(colour[1:]), 140] for colour in SERIES], np.uint8)
    pixels = palette[found.shapes % len(palette)]
    pixels[found.shapes == sympad.SHAPES.index("flat")] = 0
    yield Wash(pixels, smooth=False)


LAYERS = {
    "thirds": Layer("Thirds", (), lambda: _grid(1 / 3)),
    "golden": Layer("Golden ratio", (), lambda: _grid(0.382)),
    "diagonals": Layer("Diagonals", (), _diagonals),
    "vanishing": Layer("Vanishing point", (vanishing.STEP,), _vanishing),
    "horizon": Layer("Horizon", (horizon.STEP,), _horizon),
    "regions": Layer("Regions", (segments.STEP,), _regions),
    "triangles": Layer("Triangles", (triangles.STEP,), _triangles),
    "faces": Layer("Faces", (faces.STEP,), _faces),
    "subject": Layer("Subject", (attention.STEP,), _subject),
    "attention": Layer("Attention", (attention.STEP,), _attention),
    "edges": Layer("Edges", (), _edges, needs_pixels=True),
    "shapes": Layer("SymPaD shapes", (sympad.STEP,), _shapes),
}
