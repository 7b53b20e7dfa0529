"""Download a dump, a test, a corpus or reference vectors. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.download import Download

if __name__ == "__main__":
    collect_seldom()
    run_script(Download)
