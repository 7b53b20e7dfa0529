"""Draw a study's figures, and write its page. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.report import WriteReport

if __name__ == "__main__":
    collect_seldom()
    run_script(WriteReport)
