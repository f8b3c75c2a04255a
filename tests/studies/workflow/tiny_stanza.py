"""Trains each of Stanza's models for a few steps: `python tiny_stanza.py TREEBANK FOLDER`."""

import json
import sys
from pathlib import Path

from stanza.models import lemmatizer, ner_tagger, parser, tagger

treebank, folder = sys.argv[1], Path(sys.argv[2])
NETWORK = (
    "--no_pretrain --no_char --max_steps 45 --eval_interval 45 --hidden_dim 16 --num_layers 1 --batch_size"
)
TRAINERS = {
    "pos": (tagger, f"{NETWORK} 20 --deep_biaff_hidden_dim 8 --composite_deep_biaff_hidden_dim 8 --lr 0.03"),
    "lemma": (lemmatizer, "--dict_only"),
    "depparse": (parser, f"{NETWORK} 200 --deep_biaff_hidden_dim 8"),
}
for name, (trainer, options) in TRAINERS.items():
    files = [
        "--train_file",
        treebank,
        "--eval_file",
        treebank,
        "--output_file",
        str(folder / f"{name}.conllu"),
    ]
    saved = ["--save_dir", str(folder / "en" / name), "--save_name", "tiny.pt", "--shorthand", "en_tiny"]
    trainer.main(["--mode", "train", *files, *saved, *options.split()])

# Every word is a person, which a few steps are enough to learn.
blocks = [
    [line.split("\t")[1] for line in block.splitlines()]
    for block in Path(treebank).read_text().strip().split("\n\n")
]
named = [[{"text": word, "ner": "S-PERSON" if word.isalpha() else "O"} for word in block] for block in blocks]
(folder / "ner.json").write_text(json.dumps(named))
files = [f"--{kind}_file={folder / 'ner.json'}" for kind in ("train", "eval")]
saved = ["--save_dir", str(folder / "en" / "ner"), "--save_name", "tiny.pt", "--shorthand", "en_tiny"]
options = "--no_pretrain --word_emb_dim 0 --max_steps 10 --eval_interval 10 --hidden_dim 16 --batch_size 8"
ner_tagger.main(["--mode", "train", *files, *saved, *options.split()])

models = dict.fromkeys(["tokenize", *TRAINERS, "ner"], "tiny")
english = {name: {"tiny": {}} for name in models} | {"lang_name": "English", "packages": {"default": models}}
(folder / "resources.json").write_text(json.dumps({"en": english}))
