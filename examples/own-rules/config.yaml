word: koira

# finvec refuses keys that it does not know, so its study has a key of its own.
finvec:
  name: notes
  corpora:
    - {name: notes, path: prose.txt}
  models:
    - {name: w2v, recipe: thesis, dim: 8, min_count: 1, sample: 0, epochs: 200}
  tests: []
