"""Pictures of text, read on this machine by RapidOCR with the models that its package holds."""

import os
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import Any

import numpy as np
from PIL import Image

from retold.files.extraction.layout import Row, Word
from retold.files.extraction.marks import unmarked

_MODELS = {"Det": "PP-OCRv6_det_small", "Rec": "PP-OCRv6_rec_small", "Cls": "ch_ppocr_mobile_v2.0_cls_mobile"}
_SURE = 0.85
_LEAST_SURE_SHARE = 0.7
_ENGINE = Lock()


def read(image: Image.Image) -> list[Row]:
    """Rows from the top down, whichever way up the picture is. None are given unless most could be read."""
    for angle in 0, 270, 90, 180:
        with _ENGINE:
            found = _engine()(image.rotate(angle, expand=True).convert("RGB"))
        if not found.txts:
            return []
        wide, tall = (np.linalg.norm(found.boxes[:, corner] - found.boxes[:, 0], axis=1) for corner in (1, 3))
        sure = (np.array(found.scores) >= _SURE) & (wide > tall)
        if wide[sure].sum() >= _LEAST_SURE_SHARE * np.maximum(wide, tall).sum():
            return _rows(found.boxes, found.txts, float(np.median(tall[sure])))
    return []


def _rows(boxes: Any, texts: tuple[str, ...], size: float) -> list[Row]:
    across = (boxes[:, 1] - boxes[:, 0]).sum(axis=0)
    levels = boxes[:, :, 1].mean(axis=1) - boxes[:, :, 0].mean(axis=1) * across[1] / across[0]  # straightened
    rows: list[Row] = []
    for index in np.argsort(levels):
        left, right = boxes[index, (0, 3), 0].mean(), boxes[index, (1, 2), 0].mean()
        word = Word(unmarked(texts[index]).strip(), float(left), float(right), -float(levels[index]), size)
        if not word.text:
            continue
        if rows and rows[-1][0].baseline - word.baseline < size / 2:
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda word: word.left) for row in rows]


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as ONNX Runtime starts
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    # Given no paths, RapidOCR would download a model that it found missing.
    paths = {
        f"{part}.model_path": str(files("rapidocr") / "models" / f"{name}.onnx")
        for part, name in _MODELS.items()
    }
    settings = {"Global.log_level": "critical", "Global.use_cls": False, "Global.text_score": 0.0}
    # Lines are found on a smaller copy, and read singly, so that none is padded. That nearly halves the time.
    speed = {"Det.limit_type": "max", "Det.limit_side_len": 1280, "Rec.rec_batch_num": 1}
    return RapidOCR(params={**paths, **settings, **speed, "EngineConfig.onnxruntime.intra_op_num_threads": 1})
