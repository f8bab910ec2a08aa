"""An overlay as SVG, with lines that are as crisp on a thumbnail as on a full screen."""

import base64
import io
from collections.abc import Iterable

from PIL import Image

from analysis.drawing.overlay import Dot, Path, Shape, Wash
from analysis.geometry import Point

WIDTH = 1000


def as_svg(shapes: Iterable[Shape], aspect: float) -> str:
    """It stretches to the box that it is given. It holds numbers and colours only, so it is safe to inline."""
    height = WIDTH / aspect
    body = "".join(_element(shape, height) for shape in shapes)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.1f}" preserveAspectRatio="none" '
        f'fill="none" stroke-linecap="round" stroke-linejoin="round">{body}</svg>'
    )


def _element(shape: Shape, height: float) -> str:
    def stroke(points: Iterable[Point], colour: str, weight: float, end: str = "", extra: str = "") -> str:
        route = "L".join(f"{x * WIDTH:.1f} {y * height:.1f}" for x, y in points)
        line = f'stroke="{colour}" stroke-width="{weight:g}" vector-effect="non-scaling-stroke"'
        return f'<path d="M{route}{end}" {line}{extra}/>'

    shadow = ' stroke-opacity=".35"'  # Keeps a line visible on its own colour.
    match shape:
        case Path(points, colour, weight, closed, fill):
            end = "Z" * closed
            if fill:
                return stroke(points, colour, weight, end, f' fill="{colour}" fill-opacity="{fill}"')
            return stroke(points, "#000", weight + 1.5, end, shadow) + stroke(points, colour, weight, end)
        case Dot(at, colour):
            return (
                stroke([at], "#000", 16, "h0", shadow) + stroke([at], colour, 12, "h0") + stroke([at], "#000", 4, "h0")
            )
        case Wash(pixels, smooth):
            png = io.BytesIO()
            Image.fromarray(pixels).save(png, "PNG", compress_level=1)
            return (
                f'<image width="{WIDTH}" height="{height:.1f}" preserveAspectRatio="none" '
                f'image-rendering="{"auto" if smooth else "pixelated"}" '
                f'href="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"/>'
            )
