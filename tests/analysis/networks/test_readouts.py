import numpy as np
import pytest

from analysis.networks import readouts


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(readouts, "FOLDER", tmp_path)
    yield
    readouts.load.cache_clear()


def test_saving_replaces_what_was_loaded():
    readouts.save("example", weights=[1, 2])
    readouts.load("example")
    readouts.save("example", weights=np.float16([3, 4]))
    weights = readouts.load("example")["weights"]
    assert (weights.tolist(), weights.dtype, weights.flags.writeable) == ([3, 4], np.float32, False)


def test_a_fit_that_diverged_is_refused():
    with pytest.raises(ValueError, match="not finite in bias"):
        readouts.save("example", weights=[1], bias=[np.nan])
