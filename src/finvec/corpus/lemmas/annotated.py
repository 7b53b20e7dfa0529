"""The table of forms of a corpus that has its own lemmas, as CoNLL-U and VRT files do."""

from collections import Counter
from collections.abc import Iterable

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Article
from finvec.corpus.tokens.tokenizer import Tokenizer


def commonest_lemmas(documents: Iterable[Article], options: TokenOptions) -> dict[str, str]:
    """The lemma that the corpus most often gives each word, both spelt as the training text would spell them."""
    pairs = Counter[tuple[str, str]]()
    for document in documents:
        for line, lemma_line in zip(document.text.splitlines(), (document.lemmas or "").splitlines()):
            forms, lemmas = line.split(), lemma_line.split()
            if len(forms) == len(lemmas):  # as they are unless a token has a space in it
                pairs.update(zip(forms, lemmas))
    tokenizer, counts = Tokenizer(options), Counter[tuple[str, str]]()
    for (form, lemma), count in pairs.items():
        forms, lemmas = tokenizer(form), tokenizer(lemma)
        if len(forms) == len(lemmas):  # as they are not in EU:n and EU, split at the colon
            for pair in zip(forms, lemmas):
                counts[pair] += count
    commonest: dict[str, str] = {}
    for (form, lemma), _ in counts.most_common():
        commonest.setdefault(form, lemma)
    return commonest
