"""Finnish word vectors, from corpus to report. `finvec.train` makes a model, and `finvec.load` opens one."""

from finvec.api import compare, drift, evaluate, load, train
from finvec.errors import FinvecError, UnknownWordError
from finvec.pipeline import SNAKEFILE

__version__ = "0.1.0"
__all__ = ["SNAKEFILE", "FinvecError", "UnknownWordError", "compare", "drift", "evaluate", "load", "train"]
