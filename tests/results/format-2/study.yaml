# The folder results/ was written from this by commit 79cacf1, up to the target `scores`. Its logs are left out.
language: en
corpora:
  - {name: c, path: synthetic.txt}
  - {name: lemmas, path: synthetic.txt, lemmas: true}
models:
  - {name: w2v, method: word2vec, dim: 4, sample: 0}
  - {name: lsa, corpus: c, method: lsa, dim: 2}
  - {name: started, corpus: c, method: word2vec, dim: 4, sample: 0, seed: 2, init: results/models/c/w2v}
tests:
  - {name: t, path: pairs.txt}
