# N-grams on and off with all else equal. The thesis's Word2vec and FastText also differ in their libraries' defaults.
models:
  - {name: ft, recipe: thesis, method: fasttext, engine: fast, max_n: [0, 6], seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
references: []
