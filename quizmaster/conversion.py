"""Turns the hub's weights into folders for CTranslate2, whose own converters need torch.

It runs as a process of its own: it briefly needs much memory, and `specs` imports any torch it
finds.
"""

import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray
from safetensors.numpy import load_file

Tensors = dict[str, NDArray[np.float32]]

LAYERS, WHISPER_HEADS = 6, 8
WORDING_HEADS, _WORDING_PLACES = 12, 50
SPECIAL_TOKENS = {
    "<|endoftext|>": 50257,
    "<|startoftranscript|>": 50258,
    "<|en|>": 50259,
    "<|transcribe|>": 50359,
    "<|notimestamps|>": 50363,
}
"""The end, and then the prompt."""
EMBEDDINGS = "decoder.embed_tokens.weight"
_LOWER_CASE = re.compile("Ġ?[a-z']*")  # Ġ is a space


def _set_linear(spec: Any, tensors: Tensors, *names: str) -> None:
    weights = [tensors[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(weights[0]), np.float32)
    spec.weight = np.concatenate(weights)
    spec.bias = np.concatenate([tensors.get(f"{name}.bias", no_bias) for name in names])


def _set_norm(spec: Any, tensors: Tensors, name: str) -> None:
    spec.gamma, spec.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]


def _save(model: Any, vocabulary: Sequence[str], precision: str, folder: str) -> None:
    model.register_vocabulary(vocabulary)
    model.validate()
    model.optimize(precision)
    model.save(folder)


def convert_wording(
    folder: str, weights: str, vocabulary: str, change: str, precision: str
) -> None:
    """As CTranslate2's `BertLoader` does."""
    tensors = load_file(weights)
    _merge(tensors, Path(change))
    encoder = specs.TransformerEncoderSpec(
        LAYERS,
        WORDING_HEADS,
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = tensors["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = tensors["embeddings.token_type_embeddings.weight"]
    places = tensors["embeddings.position_embeddings.weight"]
    encoder.position_encodings.encodings = places[:_WORDING_PLACES]
    _set_norm(encoder.layernorm_embedding, tensors, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        fused = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        _set_linear(attention.linear[0], tensors, *fused)
        _set_linear(attention.linear[1], tensors, f"{at}.attention.output.dense")
        _set_norm(attention.layer_norm, tensors, f"{at}.attention.output.LayerNorm")
        _set_linear(layer.ffn.linear_0, tensors, f"{at}.intermediate.dense")
        _set_linear(layer.ffn.linear_1, tensors, f"{at}.output.dense")
        _set_norm(layer.ffn.layer_norm, tensors, f"{at}.output.LayerNorm")
    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.unk_token, model.config.layer_norm_epsilon = "[UNK]", 1e-12
    words = Path(vocabulary).read_text("utf-8").removesuffix("\n").split("\n")
    _save(model, words, precision, folder)


def whisper_tensors(weights: Path) -> Tensors:
    return {name.removeprefix("model."): each for name, each in load_file(weights).items()}


def in_lower_case(weights: Path, tokenizer: Path) -> tuple[Tensors, dict[str, Any]]:
    """Whisper and its tokenizer with only the tokens of lower-case words, which halves them.

    The embeddings of `SPECIAL_TOKENS` come last.
    """
    tensors, whole = whisper_tensors(weights), json.loads(tokenizer.read_bytes())
    pairs = whole["model"]
    kept = {token: row for token, row in pairs["vocab"].items() if _LOWER_CASE.fullmatch(token)}
    kept.pop("", None)
    pairs["vocab"] = {token: row for row, token in enumerate(kept)}
    pairs["merges"] = [pair for pair in pairs["merges"] if pair.replace(" ", "") in kept]
    tensors[EMBEDDINGS] = tensors[EMBEDDINGS][[*kept.values(), *SPECIAL_TOKENS.values()]]
    return tensors, whole | {"added_tokens": [], "post_processor": None}


def _merge(tensors: Tensors, change: Path) -> None:
    """A matrix changes by `up` times `down`, and anything else by `plus` on its last rows."""
    parts = {name: each.astype(np.float32) for name, each in load_file(change).items()}
    for name, tensor in tensors.items():
        if f"{name}.up" in parts:
            tensor += (parts[f"{name}.up"] @ parts[f"{name}.down"]).reshape(tensor.shape)
        elif (plus := parts.get(f"{name}.plus")) is not None:
            tensor[-len(plus) :] += plus


def convert_whisper(folder: str, weights: str, tokenizer: str, change: str) -> None:
    tensors, lower_case = in_lower_case(Path(weights), Path(tokenizer))
    _merge(tensors, Path(change))
    # `align` gives no chance for the end token, so the last token before it is a twin of it.
    words, table = list(lower_case["model"]["vocab"]), tensors[EMBEDDINGS]
    tensors[EMBEDDINGS] = np.insert(table, len(words), table[len(words)], axis=0)
    save_whisper(folder, tensors, [*words, ".", *SPECIAL_TOKENS])
    lower_case["model"]["vocab"]["."] = len(words)
    (Path(folder) / "tokenizer.json").write_text(json.dumps(lower_case), "utf-8")


def save_whisper(folder: str, tensors: Tensors, vocabulary: Sequence[str]) -> None:
    """As CTranslate2's `WhisperLoader` does."""
    model = specs.WhisperSpec(LAYERS, WHISPER_HEADS, LAYERS, WHISPER_HEADS)
    _set_linear(model.encoder.conv1, tensors, "encoder.conv1")
    _set_linear(model.encoder.conv2, tensors, "encoder.conv2")
    model.decoder.embeddings.weight = model.decoder.projection.weight = tensors[EMBEDDINGS]
    for side, spec in (("encoder", model.encoder), ("decoder", model.decoder)):
        spec.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        _set_norm(spec.layer_norm, tensors, f"{side}.layer_norm")
        for number, layer in enumerate(spec.layer):
            at = f"{side}.layers.{number}"
            _set_attention(layer.self_attention, tensors, f"{at}.self_attn", "qkv")
            if side == "decoder":
                _set_attention(layer.attention, tensors, f"{at}.encoder_attn", "q", "kv")
            _set_linear(layer.ffn.linear_0, tensors, f"{at}.fc1")
            _set_linear(layer.ffn.linear_1, tensors, f"{at}.fc2")
            _set_norm(layer.ffn.layer_norm, tensors, f"{at}.final_layer_norm")
    # Only the chances of `align` are used, not its times, but it needs a head to go by.
    model.config.alignment_heads = [(LAYERS - 1, 0)]
    model.config.suppress_ids = model.config.suppress_ids_begin = model.config.lang_ids = []
    _save(model, vocabulary, "int8", folder)


def _set_attention(spec: Any, tensors: Tensors, name: str, *fused: str) -> None:
    for linear, parts in zip(spec.linear, (*fused, ["out"]), strict=True):
        _set_linear(linear, tensors, *(f"{name}.{part}_proj" for part in parts))
    _set_norm(spec.layer_norm, tensors, f"{name}_layer_norm")


if __name__ == "__main__":
    _KINDS: dict[str, Callable[..., None]] = {
        "wording": convert_wording,
        "whisper": convert_whisper,
    }
    _KINDS[sys.argv[1]](*sys.argv[2:])
