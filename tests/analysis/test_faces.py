import cv2
import numpy as np
import pytest
from skimage import data

from analysis.faces import find_faces
from analysis.geometry import Box
from analysis.networks import yunet
from analysis.networks.pretrained import Model
from analysis.picture import Picture

FACE = Box(0.345, 0.125, 0.185, 0.22)  # The astronaut's.
EYES_NOSE_MOUTH = [(204, 101), (247, 104), (224, 127), (202, 140), (244, 143)]


@pytest.fixture
def with_yunet():
    if yunet.MODEL.fetch() is None:
        pytest.skip("YuNet is neither in SIGHTLINE_MODELS nor to be had from the hub.")


@pytest.fixture
def without_yunet(monkeypatch):
    monkeypatch.setattr(Model, "path", lambda _: None)


@pytest.fixture(params=["with_yunet", "without_yunet"])
def either_detector(request):
    request.getfixturevalue(request.param)


def faces_in(pixels):
    return find_faces(Picture(np.ascontiguousarray(pixels))).faces


def test_the_astronauts_face_comes_first(either_detector):
    # The cascade also sees a small face in her helmet's reflections. YuNet must not: see the test of landmarks.
    assert faces_in(data.astronaut())[0].box.overlap(FACE) > 0.5


def test_the_cascade_gives_no_landmarks(without_yunet):
    assert faces_in(data.astronaut())[0].landmarks == ()


def test_landmarks_lie_on_the_features_from_left_to_right(with_yunet):
    (face,) = faces_in(data.astronaut())
    assert np.array(face.landmarks) * 512 == pytest.approx(np.array(EYES_NOSE_MOUTH), abs=6)


def test_a_close_up_is_found_and_its_box_stays_in_the_frame(with_yunet):
    (face,) = faces_in(cv2.resize(data.astronaut()[72:170, 180:275], (640, 640)))
    assert face.box.area > 0.5
    assert face.box.common_area(Box(0, 0, 1, 1)) == pytest.approx(face.box.area)


def test_every_face_of_a_group_is_found_largest_first(with_yunet):
    group = np.full((400, 640, 3), 128, np.uint8)
    for left, side in ((0, 90), (100, 300), (420, 180)):
        group[:side, left : left + side] = cv2.resize(data.astronaut(), (side, side), interpolation=cv2.INTER_AREA)
    assert [face.box.centre.x * 640 for face in faces_in(group)] == pytest.approx([231, 499, 39], abs=6)


@pytest.mark.parametrize("photo", [data.rocket, data.coffee, data.gravel, data.moon])
def test_things_have_no_faces(with_yunet, photo):
    assert faces_in(photo()) == ()


@pytest.mark.parametrize("shape", [(1, 1), (1, 640), (32, 640, 3), (24, 24), (200, 150, 3)])
def test_noise_of_any_shape_has_no_faces_and_prints_nothing(either_detector, shape, capfd):
    capfd.readouterr()
    assert faces_in(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) == ()
    assert capfd.readouterr() == ("", "")
