"""Train a model, or take its training from the store. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.train import TrainModel

if __name__ == "__main__":
    collect_seldom()
    run_script(TrainModel)
