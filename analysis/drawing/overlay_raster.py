"""An overlay painted into a picture."""

from collections.abc import Iterable

from PIL import Image, ImageColor, ImageDraw

from analysis.drawing.overlay import Dot, Path, Shape, Wash

OVERSAMPLING = 3  # Pillow does not smooth its lines.
NOMINAL_SIZE = 800  # At this long side, a line's weight is in pixels.


def painted(image: Image.Image, shapes: Iterable[Shape]) -> Image.Image:
    width, height = image.width * OVERSAMPLING, image.height * OVERSAMPLING
    unit = max(width, height) / NOMINAL_SIZE
    canvas = image.convert("RGB").resize((width, height))
    pen = ImageDraw.Draw(canvas, "RGBA")
    for shape in shapes:
        match shape:
            case Path(points, colour, weight, closed, fill):
                route = [(x * width, y * height) for x, y in points]
                if fill and len(route) > 2:
                    pen.polygon(route, (*ImageColor.getrgb(colour), round(255 * fill)))
                pen.line(route + route[:closed], colour, max(1, round(weight * unit)), "curve")
            case Dot(at, colour):
                pen.circle((at.x * width, at.y * height), 6 * unit, colour, "black", max(1, round(unit)))
            case Wash(pixels, smooth):
                resampling = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
                wash = Image.fromarray(pixels).resize(canvas.size, resampling)
                canvas.paste(wash, mask=wash)
    return canvas.reduce(OVERSAMPLING)
