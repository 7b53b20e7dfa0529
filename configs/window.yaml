# Does a wider context help?
models:
  - {name: w2v, recipe: thesis, engine: fast, window: [2, 6, 10], seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
references: []
