# Submits each job to Slurm. Heavy rules state their own memory and minutes, from the peaks in docs/speed.md.
executor: slurm
jobs: 256
latency-wait: 60
# Unlike the default, sacct, this works on a cluster that keeps no accounts.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 10
default-resources:
  mem_mb: 1500
  runtime: 10
set-threads:
  training_text: 4
  tree_kernel: 8
  check_books: 4
