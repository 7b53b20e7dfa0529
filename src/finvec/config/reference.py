"""docs/config.md, generated from the schema: `python -m finvec.config.reference > docs/config.md`."""

import json
from typing import Any

from finvec.config.field_docs import field_docs
from finvec.config.schema.base import Section
from finvec.config.schema.corpora import Corpus
from finvec.config.schema.drift import Drift
from finvec.config.schema.examples import Analogy, Examples, MapEntry
from finvec.config.schema.figures import Figures
from finvec.config.schema.models import Model
from finvec.config.schema.recipes import RECIPES
from finvec.config.schema.references import Reference
from finvec.config.schema.study import Study
from finvec.config.schema.tests import TestEntry
from finvec.config.trainers import TRAINERS

INTRODUCTION = """# Config reference

Generated from the schema by `python -m finvec.config.reference > docs/config.md`.

Your config lies over `config.yaml`, and each top-level key that it sets replaces the thesis's (`examples` key by key).
One that sets `corpora` gets no references unless it asks for them. The thesis's tests, references and example words
apply only to `language: fi`, and its example words only to a study with a `wikipedia` corpus or the demo. For a study
of references alone, set `corpora: []`. Relative paths are relative to the working directory.

A model's id is its name, then `-d75` if `dim` is a list, then `-KEYVALUE` for its other lists in alphabetical order:
`w2v-d75-seed2-window6`. A corpus's lists of token options are named the same way, as in `news-max_words1000000`; in a
model's `corpus`, the name `news` stands for them all.
"""
SECTIONS: dict[str, type[Section]] = {
    "Top level": Study,
    "`corpora`": Corpus,
    "`models`": Model,
    "`tests`": TestEntry,
    "`references`": Reference,
    "`drift`": Drift,
    "`figures`": Figures,
    "`examples`": Examples,
    "`examples.analogies`": Analogy,
    "`examples.maps`": MapEntry,
}


def _allowed(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " or ".join(_allowed(option) for option in schema["anyOf"] if option.get("type") != "null")
    if "enum" in schema or "const" in schema:
        return ", ".join(f"`{value}`" for value in schema.get("enum", [schema.get("const")]))
    signs = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
    kind = {"array": "list", "object": "mapping", "string": "text"}.get(
        schema.get("type", "object"), schema.get("type")
    )
    return " ".join([str(kind), *(f"{sign} {schema[key]}" for key, sign in signs.items() if key in schema)])


def _value(value: Any) -> str:
    return "" if value in (None, [], {}) else f"`{json.dumps(value).strip(chr(34))}`"


def _table(rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def _recipe_rows() -> list[list[str]]:
    rows = [["recipe", "for a corpus", "for a model"]]
    for name, recipe in RECIPES.items():
        cells = [", ".join(f"`{key}: {_value(value).strip('`')}`" for key, value in part.items()) for part in recipe]
        rows.append([f"`{name}`", *(cell or "the defaults" for cell in cells)])
    return rows


def reference() -> str:
    parts = [INTRODUCTION]
    for title, section in SECTIONS.items():
        schema, docs = section.model_json_schema(), field_docs(section)
        own_first = sorted(schema["properties"].items(), key=lambda entry: entry[0] not in section.__annotations__)
        rows = [
            [
                f"`{key}`",
                _allowed(field),
                "required" if key in schema.get("required", ()) else _value(field.get("default")),
                docs.get(key, ""),
            ]
            for key, field in own_first
        ]
        parts.append(f"## {title}\n\n{section.__doc__}\n\n{_table([['key', 'allowed', 'default', 'meaning'], *rows])}")
    defaults = [trainer.defaults for trainer in TRAINERS]
    keys = dict.fromkeys(key for taken in defaults for key in taken)
    header = ["key", *(each.method + (f" ({each.engine})" if each.engine else "") for each in TRAINERS)]
    rows = [[f"`{key}`", *(_value(found[key]) or "none" if key in found else "" for found in defaults)] for key in keys]
    parts.append(
        f"## Defaults by method and engine\n\nAn empty cell: the setting is refused.\n\n{_table([header, *rows])}"
    )
    parts.append(f"## Recipes\n\nWhat an entry sets lies over its recipe.\n\n{_table(_recipe_rows())}")
    return "\n".join(parts)


if __name__ == "__main__":
    print(reference(), end="")
