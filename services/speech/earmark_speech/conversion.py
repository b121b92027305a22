"""Turns published model files into the forms that Earmark runs, once, as they are downloaded."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from ctranslate2.specs import WhisperSpec
from onnx.utils import Extractor
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Weights = dict[str, np.ndarray]


def split_voice(downloaded: Path, built: Path) -> None:
    """Cut a Piper voice where its vocoder begins, so that the vocoder can run piece by piece."""
    source = next(downloaded.rglob("*.onnx"))
    model = onnx.load(source)
    graph = model.graph
    cut = next(node.input[0] for node in graph.node if node.name == "/dec/conv_pre/Conv")
    shape = ["batch", "channels", "frames"]
    graph.value_info.append(onnx.helper.make_tensor_value_info(cut, onnx.TensorProto.FLOAT, shape))
    parts = Extractor(model)
    frames = parts.extract_model([one.name for one in graph.input], [cut])
    # Weights in a file of their own are mapped, so that two workers share one copy in memory.
    onnx.save(frames, built / "frames.onnx", save_as_external_data=True, location="frames.weights")
    onnx.save(parts.extract_model([cut], [graph.output[0].name]), built / "vocoder.onnx")
    shutil.copy(f"{source}.json", built / "config.json")


def convert_whisper(downloaded: Path, built: Path) -> None:
    """OpenAI's weights as an 8-bit CTranslate2 model. Its own converter would need PyTorch."""
    config = json.loads((downloaded / "config.json").read_text())
    weights = load_file(downloaded / "model.safetensors")
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    for name in ("conv1", "conv2"):
        _set_linear(getattr(spec.encoder, name), weights, f"model.encoder.{name}")
    _set_stack(spec.encoder, weights, "model.encoder")
    _set_stack(spec.decoder, weights, "model.decoder")
    spec.decoder.embeddings.weight = weights["model.decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight

    tokenizer = Tokenizer.from_file(shutil.copy(downloaded / "tokenizer.json", str(built)))
    spec.register_vocabulary([tokenizer.id_to_token(id_) for id_ in range(config["vocab_size"])])
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(built))


def _set_stack(stack: Any, weights: Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _set_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        at = f"{name}.layers.{number}"
        _set_attention(layer.self_attention, weights, f"{at}.self_attn", ["qkv"])
        if f"{at}.encoder_attn.q_proj.weight" in weights:
            _set_attention(layer.attention, weights, f"{at}.encoder_attn", ["q", "kv"])
        _set_linear(layer.ffn.linear_0, weights, f"{at}.fc1")
        _set_linear(layer.ffn.linear_1, weights, f"{at}.fc2")
        _set_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")


def _set_attention(attention: Any, weights: Weights, name: str, fused: list[str]) -> None:
    for linear, letters in zip(attention.linear, [*fused, ["out"]], strict=True):
        _set_linear(linear, weights, *(f"{name}.{letter}_proj" for letter in letters))
    _set_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _set_linear(linear: Any, weights: Weights, *names: str) -> None:
    """Several are stacked into one. The keys' projection has no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(matrices[0]), np.float32)
    linear.weight = np.concatenate(matrices)
    linear.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])


def _set_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
