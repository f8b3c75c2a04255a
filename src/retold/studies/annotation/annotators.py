"""spaCy and Stanza, each behind the `Annotator` interface."""

from collections.abc import Iterator
from pathlib import Path

from retold.errors import RetoldError
from retold.studies.annotation.spacing import spaces
from retold.studies.annotation.table import Annotator, Token

_BATCH_SENTENCES = 256


def load_annotator(name: str, models: Path, entities: bool = False, gpu: bool = False) -> Annotator:
    """Only Stanza can use a GPU. If there is none, it warns and uses the CPU."""
    try:
        return _stanza(models, entities, gpu) if name == "stanza" else _spacy(models, entities)
    except OSError as error:
        raise RetoldError(f"{models}: holds no usable English models for {name} ({error})") from error


def _spacy(model: Path, entities: bool) -> Annotator:
    import spacy
    from spacy.tokens import Doc

    pipeline = spacy.load(model, exclude=["senter"] if entities else ["senter", "ner"])

    def annotator(sentences: list[list[str]]) -> Iterator[list[Token]]:
        documents = (
            Doc(pipeline.vocab, words, spaces(words), sent_starts=[True] + [False] * (len(words) - 1))
            for words in sentences
        )
        for document in pipeline.pipe(documents, batch_size=_BATCH_SENTENCES):
            yield [
                Token(
                    word=token.text,
                    lemma=token.lemma_,
                    upos=token.pos_,
                    xpos=token.tag_,
                    feats=str(token.morph),
                    head=-1 if token.head.i == token.i else token.head.i,
                    relation=token.dep_.lower(),
                    entity=token.ent_type_,
                )
                for token in document
            ]

    return annotator


def _stanza(models: Path, entities: bool, gpu: bool) -> Annotator:
    import stanza

    pipeline = stanza.Pipeline(
        "en",
        dir=str(models),
        processors="tokenize,pos,lemma,depparse" + ",ner" * entities,
        tokenize_pretokenized=True,
        download_method=None,  # or it asks its hub for updates
        use_gpu=gpu,
        logging_level="WARN",
    )

    def annotator(sentences: list[list[str]]) -> Iterator[list[Token]]:
        for start in range(0, len(sentences), _BATCH_SENTENCES):
            for sentence in pipeline(sentences[start : start + _BATCH_SENTENCES]).sentences:
                yield [
                    Token(
                        word=word.text,
                        lemma=word.lemma or word.text,
                        upos=word.upos,
                        xpos=word.xpos or "",
                        feats=word.feats or "",
                        head=word.head - 1,
                        relation=word.deprel,
                        entity=(word.parent.ner or "").partition("-")[2],
                    )
                    for word in sentence.words
                ]

    return annotator
