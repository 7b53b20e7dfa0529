"""Recipes: named settings for a corpus and a model. What an entry sets itself lies over its recipe."""

from typing import Any, Literal, NamedTuple

RecipeName = Literal["best", "thesis"]


class Recipe(NamedTuple):
    corpus: dict[str, Any]
    """Token options."""
    model: dict[str, Any]


RECIPES = {
    # The best that we know for Finnish synonyms. docs/results.md says what each step adds.
    "best": Recipe(
        corpus={"lemmas": True, "hyphens": "keep", "colons": "keep", "lines": "sentence"},
        model={
            # Meaning is learned from a lemma's context, and never from its letters.
            "method": "word2vec",
            "architecture": "cbow",
            "dim": 300,
            "window": 5,
            "shrink_windows": False,
            "positional": True,
            "negative": 14,
            "epochs": 15,
            "learning_rate": 0.07,
            "decay": 1,
            "weight_decay": 0.01,
            "sample": 4e-4,
            "min_count": 3,
            "center": True,
            "add_context": True,
            # Letters count only where contexts are scarce: for rare and unknown words.
            "spelling": 2,
            # Which words are offered as neighbours.
            "candidates": 40_000,
            "hubness": 0.5,
            "rarity": 0.04,
        },
    ),
    # Its Word2vec D75. The default token options are the thesis's, and what it does not set is the library's default.
    "thesis": Recipe(
        corpus={},
        model={"method": "word2vec", "engine": "gensim", "dim": 75, "window": 6, "negative": 6, "min_count": 2},
    ),
}


def recipe_of(entry: dict[str, Any]) -> Recipe:
    """The recipe that a config's entry names. It is empty if there is none, or if the schema will refuse the name."""
    return RECIPES.get(str(entry.get("recipe")).lower(), Recipe({}, {}))
