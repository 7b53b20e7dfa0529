"""Put every item of every test to a model. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.rank import RankTargets

if __name__ == "__main__":
    collect_seldom()
    run_script(RankTargets)
