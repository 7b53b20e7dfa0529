# Does the kind of text matter, at equal word counts? Put your own text in the folder texts/.
corpora:
  - {name: fiwiki, wikipedia: latest, max_words: 1500000}
  - {name: own, path: texts, max_words: 1500000}
models:
  - {name: w2v, recipe: thesis, engine: fast, seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
