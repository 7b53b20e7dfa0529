"""The docstrings of a model's fields. pydantic can gather them too, but at every import, which slows each job."""

import ast
import inspect
import itertools
from contextlib import suppress

from pydantic import BaseModel


def field_docs(model: type[BaseModel]) -> dict[str, str]:
    """Each field's `description`, or else the string that follows it in its class."""
    docs: dict[str, str] = {}
    for each in reversed(model.mro()):
        if each.__module__.startswith("finvec."):
            with suppress(OSError):  # a class from `create_model` has no source
                docs |= _docstrings(inspect.getsource(each))
    return docs | {name: field.description for name, field in model.model_fields.items() if field.description}


def _docstrings(source: str) -> dict[str, str]:
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.ClassDef)
    docs = {}
    for statements in itertools.pairwise(definition.body):
        match statements:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                docs[name] = inspect.cleandoc(text)
    return docs
