# A Slurm job for each training, for large sweeps: see docs/cluster.md. It adds to profiles/default.
executor: slurm
jobs: 50
# Each rule works out its memory and time from its input and settings, and asks for more on a retry.
retries: 2
latency-wait: 60
max-threads: 8
cores: 400
# For all jobs together; it lifts the cap at this machine's own memory.
resources:
  mem_mb: 4000000
# Steps that take seconds share a Slurm job.
groups:
  - read_test=tests
  - rank_targets=scoring
group-components:
  - tests=20
  - scoring=8
