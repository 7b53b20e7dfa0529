"""Post-process a training into a model folder. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.finish import FinishModel

if __name__ == "__main__":
    collect_seldom()
    run_script(FinishModel)
