# The thesis's four models on the engine `fast`. docs/performance.md says how much sooner they are done.
models:
  - {name: w2v, recipe: thesis, engine: fast, dim: [75, 300]}
  - {name: ft, recipe: thesis, method: fasttext, engine: fast, dim: [75, 300]}
