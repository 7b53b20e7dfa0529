# Runs this study again: finvec run --configfile THIS_FILE. Paths are from the folder that has results/.
name: study
language: en
corpora:
- {name: c, path: synthetic.txt}
- {name: lemmas, path: synthetic.txt, lemmas: 'true'}
models:
- {name: w2v, method: word2vec, dim: 4, sample: 0}
- {name: lsa, corpus: c, method: lsa, dim: 2}
- {name: started, corpus: c, method: word2vec, dim: 4, sample: 0, seed: 2, init: results/models/c/w2v}
tests:
- {name: t, path: pairs.txt}
references: []
examples: {}
