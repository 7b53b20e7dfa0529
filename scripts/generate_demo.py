"""Write the synthetic wiki of the demo. Run it with --help for its options."""

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.script import run_script
from finvec.pipeline.steps.demo import GenerateDemo

if __name__ == "__main__":
    collect_seldom()
    run_script(GenerateDemo)
