"""Turn someone else's vectors into a model folder. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.reference import ImportReference

if __name__ == "__main__":
    collect_seldom()
    run_script(ImportReference)
