# Does a longer vector help? With three seeds, a verdict is about the setting and not about one run.
models:
  - {name: w2v, recipe: thesis, engine: fast, dim: [25, 75, 300], seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
references: []
