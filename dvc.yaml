# The demo study. `./run retold reproduce --study NAME` runs any other from a copy in studies/NAME/.
# Snakemake decides what to recompute, so outputs persist between runs.
vars:
  - study: demo

stages:
  results:
    cmd: snakemake results --config study=${study}
    deps:
      - Snakefile
      - config/schema.yaml
      - rules
      - src
    params:
      - config/defaults.yaml:
      - config/${study}.yaml:
    outs:
      - results/${study}/data: {persist: true}
      # Snakemake's notes of each file's inputs and settings, without which it would distrust pulled data.
      - results/${study}/.snakemake/metadata: {persist: true}
      - results/${study}/records: {persist: true, cache: false}
      - results/${study}/rules: {persist: true, cache: false}
      - results/${study}/tables: {persist: true, cache: false}
      - results/${study}/report.html: {persist: true, cache: false}
    metrics:
      - results/${study}/metrics.json: {persist: true, cache: false}
    plots:
      - results/${study}/plots: {persist: true, cache: false}

  track:
    cmd: snakemake track --config study=${study}
    deps:
      - results/${study}/records

# So that `dvc metrics show` and `diff` cover the committed study in a clone that has not run it.
metrics:
  - results/standard/metrics.json
