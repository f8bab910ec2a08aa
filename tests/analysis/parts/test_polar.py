import numpy as np
import pytest

from analysis.geometry import Point
from analysis.parts import polar
from analysis.parts.contours import Contours
from analysis.segments import segmented

POLE = np.array([0.5, 0.4])
WALL, FLOOR, DOOR = 0, 1, 2


def hallway(floor_level=0.5, door_level=0.5):
    """A floor that converges on POLE, and a door that is a slice of the wall."""
    y, x = np.indices((240, 320)) + 0.5 - (POLE[::-1] * (240, 320))[:, None, None]
    regions = np.select([y > np.abs(x), (x > 60) & (x < 90) & (np.abs(y) < x / 2)], [FLOOR, DOOR], WALL)
    pairs = np.array([(WALL, FLOOR), (WALL, DOOR)], np.int32)
    return Contours(regions.astype(np.int32), pairs, np.float32([floor_level, door_level]), np.float32([400, 200]))


def test_planes_are_far_apart_and_parts_of_one_plane_are_near():
    regions = hallway()
    floor, door = polar.geometric_distances(polar.angle_histograms(regions, POLE), regions.pairs)
    assert floor > 0.97
    assert door < 0.05


@pytest.mark.parametrize("shift", [(0.15, 0), (-0.15, 0), (0, -0.2)])
def test_consensus_is_highest_at_the_vanishing_point(shift):
    assert polar.consensus(hallway(), POLE) > polar.consensus(hallway(), POLE + shift)


def test_geometry_keeps_a_faint_floor_and_drops_a_plainer_door():
    regions = hallway(floor_level=0.4, door_level=0.6)
    assert (segmented(regions, None).labels == (regions.regions == DOOR)).all()
    assert (segmented(regions, Point(*POLE)).labels == (regions.regions == FLOOR)).all()


def test_geometry_does_not_drop_a_clear_object():
    assert segmented(hallway(door_level=0.9), Point(*POLE)).labels.max() == 2
