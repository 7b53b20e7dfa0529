# The choices of the thesis's section 6.3.3, and lemmas.
corpora:
  - {name: fiwiki, wikipedia: latest}
  - {name: cased, wikipedia: latest, case: sentence}
  - {name: hyphens, wikipedia: latest, hyphens: keep, colons: keep}
  - {name: lemmas, wikipedia: latest, lemmas: true}
models:
  - {name: w2v, recipe: thesis, engine: fast, seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
baseline: fiwiki/w2v
