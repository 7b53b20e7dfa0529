# The models of config.yaml, on two more tests.
tests: [thesis, wiktionary, multisimlex]
