# The thesis's rules on a small synthetic wiki, with model-labelled pairs: no network, and about a minute.
# Its scores say nothing about real Finnish.
corpora:
  - {name: demo, demo: true}

# The vocabulary is tiny, so every word counts as frequent: `sample` is raised and `buckets` lowered to suit.
models:
  - {name: w2v, recipe: thesis, dim: [25, 50]}
  - {name: ft, recipe: thesis, method: fasttext, engine: fasttext, dim: 25, sample: 1e-3, buckets: 20000}
  - {name: quick, recipe: thesis, engine: fast, dim: 25, seed: [1, 2]}

tests:
  - name: demo

examples:
  neighbours: [juosta]
  analogies:
    - {expression: helsinki + japani - suomi, thesis: tokio}
    - {expression: mies + tyttö - poika, thesis: nainen}
    - {expression: kuningas + nainen - mies, thesis: kuninkaan}
    - {expression: neliö + mies - kolmio, thesis: nainen}
