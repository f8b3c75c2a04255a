# The demo study. `./run retold reproduce --study NAME` runs any other from a copy in studies/NAME/.
# Within a stage Snakemake decides what to recompute, so outputs persist between runs.
vars:
  - study: demo

stages:
  corpora:
    cmd: snakemake corpora --quiet rules --config study=${study}
    deps: [Snakefile, rules, src]
    params: &config
      - config/defaults.yaml:
      - config/${study}.yaml:
    outs:
      - results/${study}/data/corpora: &in_cache {persist: true}
      - results/${study}/data/datasets: *in_cache

  language_models:
    cmd: snakemake language_models --quiet rules --config study=${study}
    deps: [Snakefile, rules, src, "results/${study}/data/corpora", "results/${study}/data/datasets"]
    params: *config
    outs:
      - results/${study}/data/language_models: *in_cache
      - results/${study}/data/scores: *in_cache

  features:
    cmd: snakemake all_features --quiet rules --config study=${study}
    deps: [Snakefile, rules, src, "results/${study}/data/scores"]
    params: *config
    outs:
      - results/${study}/data/annotation: *in_cache
      - results/${study}/data/features: *in_cache

  experiments:
    cmd: snakemake experiments --quiet rules --config study=${study}
    deps: [Snakefile, rules, src, "results/${study}/data/annotation", "results/${study}/data/features"]
    params: *config
    # Snakemake is always asked, as the config may name a researcher's own detectors, whose files are not listed here.
    always_changed: true
    outs:
      - results/${study}/data/models: *in_cache
      - results/${study}/data/outcomes: *in_cache
      # The working files of each task beyond the first paper.
      - results/${study}/data/best: *in_cache
      - results/${study}/data/check: *in_cache
      - results/${study}/data/direction: *in_cache
      - results/${study}/data/neighbours: *in_cache
      - results/${study}/data/scan: *in_cache
      - results/${study}/rules: &in_git {persist: true, cache: false}

  report:
    cmd: snakemake results --quiet rules --config study=${study}
    deps: [Snakefile, rules, src, "results/${study}/data/models", "results/${study}/data/outcomes"]
    params: *config
    outs:
      # Every stage adds to these two, but in DVC a folder belongs to one stage.
      - results/${study}/data/notes: *in_cache
      - results/${study}/records: *in_git
      - results/${study}/tables: *in_git
      - results/${study}/report.html: *in_git
    metrics:
      - results/${study}/metrics.json: *in_git
    plots:
      - results/${study}/plots: *in_git

  track:
    cmd: snakemake track --quiet rules --config study=${study}
    deps: ["results/${study}/records"]
    # DVC cannot see what MLflow's store lacks.
    always_changed: true

# So that `dvc metrics show` and `diff` cover the committed figures in a clone that has not computed them.
metrics:
  - results/shipped.json
  - results/standard/metrics.json
