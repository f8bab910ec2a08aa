"""The slots that the benchmarks ask for."""


def _headline(x: float, y: float, w: float, h: float) -> dict[str, object]:
    return {"headlines": [{"x": x, "y": y, "w": w, "h": h}]}


SLOTS = {
    "cover": {"aspect": 3 / 4, **_headline(0.08, 0.04, 0.84, 0.14)},
    "spread": {"aspect": 3 / 2, "gutter": True, **_headline(0.05, 0.08, 0.36, 0.22)},
    "banner": {"aspect": 3, **_headline(0.04, 0.2, 0.32, 0.36)},
    "square": {"aspect": 1, **_headline(0.06, 0.06, 0.56, 0.18)},
    "story": {"aspect": 9 / 16, **_headline(0.1, 0.08, 0.8, 0.12)},
    "subject right": {"aspect": 3 / 2, "subject": [0.68, 0.58], **_headline(0.05, 0.08, 0.36, 0.22)},
    "vanishing point left": {"aspect": 16 / 9, "vanishing_point": [0.33, 0.5]},
    "bare square": {"aspect": 1},
    "bare banner": {"aspect": 3},
}
