"""Writes DINOv2-small's weights into an ONNX graph, so that running it needs no PyTorch."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.quant_utils import add_pre_process_metadata
from safetensors.numpy import load_file

from analysis.arrays import Floats

WIDTH, HEADS, BLOCKS = 384, 6, 12
MEAN, DEVIATION = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])


class _Graph:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node and return its output's name. An input that is not a name becomes a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def norm(self, tokens: str, name: str) -> str:
        scale, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", tokens, scale, bias, epsilon=1e-6)

    def linear(self, tokens: str, name: str, gain: Floats | float = 1.0) -> str:
        product = self.op("MatMul", tokens, self.weights[f"{name}.weight"].T * gain)
        return self.op("Add", product, self.weights[f"{name}.bias"] * gain)

    def embed(self, patches: str, grid: int) -> str:
        """Patches of raw RGB bytes to tokens. The colour normalisation is folded into the projection."""
        kernel = self.weights["embeddings.patch_embeddings.projection.weight"].transpose(2, 3, 1, 0)
        kernel = kernel / DEVIATION[:, None]
        bias = self.weights["embeddings.patch_embeddings.projection.bias"] - np.einsum("yxcw,c->w", kernel, MEAN)
        positions = self.weights["embeddings.position_embeddings"][0]
        side = round((len(positions) - 1) ** 0.5)
        planes = positions[1:].T.reshape(WIDTH, side, side)
        resized = np.stack([cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in planes], -1)
        tokens = self.op("MatMul", patches, kernel.reshape(-1, WIDTH) / 255)
        tokens = self.op("Add", tokens, resized.reshape(-1, WIDTH) + bias)
        return self.op("Concat", self.weights["embeddings.cls_token"][0] + positions[:1], tokens, axis=0)

    def block(self, tokens: str, name: str) -> tuple[str, str]:
        """One transformer block: its tokens, and its attention weights."""
        normed = self.norm(tokens, f"{name}.norm1")

        def heads(part: str, order: list[int], gain: float = 1.0) -> str:
            projected = self.linear(normed, f"{name}.attention.attention.{part}", gain)
            return self.op("Transpose", self.op("Reshape", projected, [-1, HEADS, WIDTH // HEADS]), perm=order)

        scores = self.op("MatMul", heads("query", [1, 0, 2], (WIDTH // HEADS) ** -0.5), heads("key", [1, 2, 0]))
        attention = self.op("Softmax", scores, axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", attention, heads("value", [1, 0, 2])), perm=[1, 0, 2])
        gains = [self.weights[f"{name}.layer_scale{half}.lambda1"] for half in (1, 2)]
        update = self.linear(self.op("Reshape", mixed, [-1, WIDTH]), f"{name}.attention.output.dense", gains[0])
        tokens = self.op("Add", tokens, update)
        hidden = self.op("Gelu", self.linear(self.norm(tokens, f"{name}.norm2"), f"{name}.mlp.fc1"))
        return self.op("Add", tokens, self.linear(hidden, f"{name}.mlp.fc2", gains[1])), attention


def write_graph(weights: Path, target: Path, grid: int, patch: int, taps: tuple[int, ...]) -> None:
    """Input: `grid`² flattened patches. Outputs: the tokens after each block in `taps`; the class token's attention."""
    graph = _Graph(load_file(weights))
    tokens, outputs = graph.embed("patches", grid), []
    for index in range(BLOCKS):
        tokens, attention = graph.block(tokens, f"encoder.layer.{index}")
        if index + 1 in taps:
            outputs.append(graph.norm(tokens, "layernorm"))
    outputs.append(graph.op("Gather", attention, 0, axis=1))
    body = helper.make_graph(
        graph.nodes,
        "dinov2-small",
        [helper.make_tensor_value_info("patches", TensorProto.FLOAT, [grid * grid, patch * patch * 3])],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]) for name in outputs],
        graph.constants,
    )
    model = helper.make_model(body, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    add_pre_process_metadata(model)  # There is nothing to simplify first, so the advice to do so is silenced.
    quantize_dynamic(
        model,
        target,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,  # Full-range products saturate on x86 processors without VNNI.
        weight_type=QuantType.QInt8,
    )
