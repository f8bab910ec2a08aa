import hashlib
from pathlib import Path
from unittest.mock import Mock

import pytest

from analysis.networks.pretrained import Model

MODEL = Model("Tiny", "tests", "MIT", "maker/tiny", "tiny.bin", hashlib.sha256(b"weights").hexdigest(), "tiny.onnx")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    def download(repository, name, local_dir):
        Path(local_dir, name).write_bytes(stand_in.content)
        return f"{local_dir}/{name}"

    stand_in = Mock(side_effect=download, content=b"weights")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", stand_in)
    monkeypatch.setenv("SIGHTLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SIGHTLINE_MODELS", str(tmp_path))
    return stand_in


def test_a_model_is_downloaded_once(hub):
    assert MODEL.path() is None
    assert MODEL.fetch().read_bytes() == MODEL.fetch().read_bytes() == b"weights"
    assert hub.call_count == 1


@pytest.mark.parametrize("name", ["tiny.onnx", "maker/tiny/tiny.bin"])
def test_the_users_folder_comes_before_the_hub(hub, tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"weights")

    assert MODEL.fetch().read_bytes() == b"weights"
    assert hub.call_count == 0


def test_a_wrong_checksum_is_refused_and_not_asked_for_again_until_the_user_does(hub):
    hub.content = b"something else"
    assert MODEL.fetch() is MODEL.fetch() is None
    assert "checksum" in MODEL.refusal()
    assert hub.call_count == 1

    hub.content = b"weights"
    assert MODEL.fetch(retry=True).is_file()
    assert MODEL.refusal() == ""
