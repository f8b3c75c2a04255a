"""A sentence encoder's published weights as a model that CTranslate2 runs at 8 bits, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors.numpy import load_file

from retold.meaning.encoding.encoder import TABLE, TOKENIZER
from retold.meaning.encoding.static import distil
from retold.meaning.encoding.transformer import Transformer

PUBLISHED = ("config.json", "model.safetensors", TOKENIZER)

_LAYER = "encoder.layer.{}.".format


def convert(published: Path, folder: Path) -> None:
    """Fill an empty folder with all that `Encoder` reads. `published` has the three `PUBLISHED` files."""
    _convert_weights(published, folder)
    shutil.copyfile(published / TOKENIZER, folder / TOKENIZER)
    vocabulary = json.loads((published / TOKENIZER).read_bytes())["model"]["vocab"]
    distil(Transformer(folder), [score for _, score in vocabulary], folder / TABLE)


def _convert_weights(published: Path, folder: Path) -> None:
    config = json.loads((published / "config.json").read_bytes())
    weights = load_file(published / "model.safetensors")

    def linear(spec: Any, *names: str) -> None:
        spec.weight, spec.bias = (
            np.concatenate([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")
        )

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that type's embedding goes in with the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name, attention = _LAYER(number), layer.self_attention
        linear(attention.linear[0], *(f"{name}attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{name}attention.output.dense")
        norm(attention.layer_norm, f"{name}attention.output")
        linear(layer.ffn.linear_0, f"{name}intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}output.dense")
        norm(layer.ffn.layer_norm, f"{name}output")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.register_vocabulary([str(number) for number in range(config["vocab_size"])])  # it is given numbers
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))
