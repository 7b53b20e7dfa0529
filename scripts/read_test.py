"""Read a test's files into items. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.read_test import ReadTest

if __name__ == "__main__":
    collect_seldom()
    run_script(ReadTest)
