"""Which kind of arrangement an editor would name first: perspective, a horizon, a subject and so on."""

import cv2
import numpy as np

from analysis.arrays import Floats
from analysis.attention import Attention
from analysis.horizon import Horizon
from analysis.networks import backbone, dense
from analysis.networks.logistic import chances
from analysis.parts.directions import best_diagonals, direction_shares, uprights
from analysis.picture import Picture
from analysis.vanishing import Vanishing

KINDS = ("perspective", "horizon", "subject", "diagonal", "verticals", "pattern", "mixed")
FAINTEST_DIAGONAL = 0.15


def kind_chances(measures: Floats, possible: list[bool], weights: Floats) -> dict[str, float]:
    """One for each of KINDS, summing to 1."""
    shares = (chances(measures, weights) + 1e-9) * possible
    return dict(zip(KINDS, map(float, shares / shares.sum()), strict=True))


def possible_kinds(picture: Picture, perspective: Vanishing, division: Horizon, looks: Attention) -> list[bool]:
    """A kind needs the thing that it names, so that removing a horizon or a vanishing point removes its tag."""
    visible = not dense.is_blank(picture)
    slanted = max(diagonal.strength for diagonal in best_diagonals(picture)) >= FAINTEST_DIAGONAL
    found = [thing is not None for thing in (perspective.point, division.line, looks.subject)]
    return [*found, slanted, visible, visible, True]


def kind_measures(picture: Picture, perspective: Vanishing, division: Horizon, looks: Attention) -> Floats:
    """None of these tells left from right. `dense.gist` comes last."""
    subject = looks.subject
    strength = subject.strength if subject else 0.0
    converging = perspective.confidence if perspective.point else 0.0
    divided = division.confidence if division.line else 0.0
    facts = [converging, _log_odds(converging), divided, _log_odds(divided), strength, _log_odds(strength)]
    facts += [np.sqrt(subject.box.area) if subject else 0.0, np.sqrt(looks.heat.mean() / 255), looks.quiet.mean() / 255]
    return np.concatenate([facts, _directions(picture), _evenness(picture), dense.gist(picture)])


def _directions(picture: Picture) -> list[float]:
    weaker, stronger = sorted(diagonal.strength for diagonal in best_diagonals(picture))
    shares = direction_shares(picture)
    level, rising, upright, falling = shares / (shares.sum() + 0.01)
    edges = uprights(picture)
    slants = [stronger, weaker, abs(rising - falling), min(rising, falling)]
    return [*slants, level, upright, float(shares.sum()), float(edges[:2].mean()), float(edges[2:].mean())]


def _evenness(picture: Picture) -> list[float]:
    """How alike the parts of the frame are, in detail, in colour and to the backbone."""
    lab = dense.colours(picture)
    detail, blocks = (cv2.resize(m, (4, 4), interpolation=cv2.INTER_AREA) for m in (dense.detail(picture), lab))
    measures = [detail.min() / (detail.mean() + 0.02), blocks.var((0, 1)).sum() / (lab.var((0, 1)).sum() + 1)]
    if features := backbone.features(picture):
        for layer in features.layers[1::2]:
            # The shares of the tokens' energy that all patches have in common, that rows add and that columns add.
            common, energy = (layer.mean((0, 1)) ** 2).mean(), np.vdot(layer, layer) / layer.size
            measures += [common / energy, *(((layer.mean(axis) ** 2).mean() - common) / energy for axis in (0, 1))]
    return [float(measure) for measure in measures]


def _log_odds(chance: float) -> float:
    bounded = min(max(chance, 0.01), 0.99)
    return float(np.log(bounded / (1 - bounded)))
