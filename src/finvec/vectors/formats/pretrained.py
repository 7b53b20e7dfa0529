"""Vectors from a spaCy pipeline or a sentence-transformers model.

Such a model gives a vector for any string and has no word list to search. It is given a corpus's commonest words
as its candidates, so that it ranks the same words as a model trained on that corpus.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import numpy as np

from finvec.corpus.lemmas.lemmatize import RULES
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.extras import require
from finvec.progress import progress
from finvec.vectors.card import Card, ScoredOver
from finvec.vectors.lookup import Lexicon
from finvec.vectors.model import Vectors

BATCH = 2048
"""Words between two steps of the progress bar. Each batch is sorted by length, so a large one wastes less."""


@dataclass(frozen=True)
class WordList:
    """The words to fetch vectors for."""

    candidates: list[str]
    """The words that may be offered as neighbours, the commonest first."""
    others: list[str] = field(default_factory=list)
    """Further words that will be asked about."""
    about: Card = field(default_factory=Card)
    """The corpus's name, language and token options."""
    read_forms: Callable[[], dict[str, str]] = dict


def word_list(corpus: TokenizedCorpus, name: str, candidates: int, asked: Iterable[str]) -> WordList:
    """The commonest words of the corpus `name`, and the other words of the tests and examples.

    A word that the corpus writes as one of the candidates, such as Koirien for koira, is answered by that
    candidate, as in a model of the corpus's own. Any other is fetched as it is, in the corpus's case.
    """
    words, _ = corpus.vocabulary()
    options = corpus.stats.options
    versions = RULES if options.lemmas is True else {}
    about = Card(corpus=name, language=corpus.stats.language, tokens=options, versions=versions)
    lexicon = Lexicon(words, about, corpus.forms)
    others = []
    for word in dict.fromkeys(asked):
        found = lexicon.resolve(word)
        if found.row is None or found.row >= candidates:
            others.append(lexicon.as_token(word))
        elif found.how == "lemma":  # noted, since the candidates alone might suggest another lemma
            lexicon.forms[lexicon.as_token(word)] = found.word
    return WordList(words[:candidates], others, about, lambda: lexicon.forms)


def _fetch(words: WordList, source: str, library: str, encode: Callable[[list[str]], np.ndarray]) -> Vectors:
    """Ask `encode` for every word, and keep those for which it has a vector."""
    asked = list(dict.fromkeys([*words.candidates, *filter(None, words.others)]))
    batches = []
    with progress(Path(source).name, len(asked), " words") as bar:
        for start in range(0, len(asked), BATCH):
            batches.append(np.asarray(encode(asked[start : start + BATCH]), np.float32))
            bar.update(len(batches[-1]))
    matrix = np.concatenate(batches)
    known = np.count_nonzero(matrix, axis=1) > 0
    offered = int(known[: len(words.candidates)].sum())
    if not offered:
        raise FinvecError(f"{source}: has a vector for none of the candidates. Is it for '{words.about.language}'?")
    changes = {
        "name": Path(source).name,
        "file": Path(source).name if Path(source).exists() else source,  # a card is shared, so it names no folder
        "scored_over": ScoredOver(corpus=words.about.corpus, candidates=offered),
        "versions": words.about.versions | {library: version(library)},
    }
    kept = [word for word, has_vector in zip(asked, known) if has_vector]
    return Vectors(kept, matrix[known], words.about.model_copy(update=changes), read_forms=words.read_forms)


def from_spacy(pipeline: str, words: WordList) -> Vectors:
    """The word vectors of an installed pipeline, or of its folder. A phrase gets the mean of its tokens."""
    spacy = require("spacy", extra="spacy", purpose=f"the pipeline {pipeline}")
    try:
        nlp = spacy.load(pipeline)
    except (OSError, ValueError) as error:
        raise FinvecError(f"{pipeline}: spaCy cannot open it as an installed pipeline or a folder ({error})") from None
    if not nlp.vocab.vectors_length:
        raise FinvecError(f"{pipeline}: has no word vectors. Of spaCy's pipelines, those named _md and _lg do.")

    def encode(batch: list[str]) -> np.ndarray:
        return np.array([nlp.make_doc(word.replace("_", " ")).vector for word in batch])

    return _fetch(words, pipeline, "spacy", encode)


def from_transformer(model: str, words: WordList) -> Vectors:
    """Each word as a sentence of its own, from a model's name on Hugging Face or from its folder."""
    library = require("sentence_transformers", extra="transformers", purpose=f"the model {model}")
    try:
        encoder = library.SentenceTransformer(model)
    except (OSError, ValueError) as error:
        raise FinvecError(f"{model}: sentence-transformers cannot open or download it ({error})") from None

    def encode(batch: list[str]) -> np.ndarray:
        return encoder.encode([word.replace("_", " ") for word in batch], batch_size=128, show_progress_bar=False)

    return _fetch(words, model, "sentence-transformers", encode)
