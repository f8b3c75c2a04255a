"""Getting the encoder: from its hub on first use, or from a folder that the user names."""

from functools import cache
from pathlib import Path

from huggingface_hub import hf_hub_download
from platformdirs import user_cache_path

from retold.files.writing import Place
from retold.meaning.conversion import PUBLISHED, convert
from retold.meaning.encoder import TABLE, Encoder

REPOSITORY = f"sentence-transformers/{Encoder.name}"
CHECKSUMS = {
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
}


@cache
def load_encoder(folder: Place | None = None) -> Encoder:
    converted = user_cache_path("retold") / Encoder.name
    if not (converted / TABLE).exists():
        published = Path(folder or [Path(hf_hub_download(REPOSITORY, name)).parent for name in PUBLISHED][0])
        converted.mkdir(parents=True, exist_ok=True)
        convert(published, converted)
    return Encoder(converted)
