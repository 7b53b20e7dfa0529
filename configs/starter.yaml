# A finvec study. Run it with `finvec run`; `finvec run --dry-run` shows what would be done.
# A misspelt key is refused, with the nearest known one.

language: fi

corpora:
  # Your text: a file, folder or glob of plain text, JSON, CSV, CoNLL-U, VRT or MediaWiki XML,
  # bare, compressed or in an archive.
  - name: mine
    path: texts/
    lemmas: true              # other options: case, hyphens, digits, deduplicate, phrases, max_words
  # The Finnish Wikipedia is a download of about 1 GB. A date such as 20261201 can stand for `latest`.
  # - {name: fiwiki, wikipedia: latest}

# Each model is trained on each corpus. A list is a grid axis, as in `seed: [1, 2, 3]`.
# The recipes are `thesis` and `best`, and what you set lies over them. A corpus takes `recipe: best` too.
# Methods: word2vec, fasttext, ppmi, lsa, glove, nnlm. `engine: gensim` and `engine: fasttext` are the thesis's own.
models:
  - {name: w2v, recipe: thesis, engine: fast}
  - {name: ft, recipe: thesis, method: fasttext, engine: fast}

# Without tests there are no scores. These known ones are small downloads:
# thesis, wiktionary, finnsim, multisimlex, finsemevl-analogy, finsemevl-intrusion.
tests:
  # - name: wiktionary
  # - name: my-pairs
  #   path: pairs.xlsx        # two words a row; or two words and a score; or the four words of an analogy

# Words whose neighbours the report lists.
examples:
  neighbours: []

# Others' vectors, scored the same way. Each is several gigabytes.
# references: [turku, facebook]
