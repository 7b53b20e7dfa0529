"""Copy a study's tables to results/tables/. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.show import ShowTables

if __name__ == "__main__":
    collect_seldom()
    run_script(ShowTables)
