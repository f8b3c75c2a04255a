# Written by `retold reproduce` from the top dvc.yaml. Make changes there.
vars:
- study: standard
stages:
  corpora:
    wdir: ../..
    cmd: snakemake corpora --quiet rules --config study=${study}
    deps:
    - Snakefile
    - rules
    - src
    params: &id002
    - config/defaults.yaml: null
    - config/${study}.yaml: null
    outs:
    - results/${study}/data/corpora: &id001
        persist: true
    - results/${study}/data/datasets: *id001
  language_models:
    wdir: ../..
    cmd: snakemake language_models --quiet rules --config study=${study}
    deps:
    - Snakefile
    - rules
    - src
    - results/${study}/data/corpora
    - results/${study}/data/datasets
    params: *id002
    outs:
    - results/${study}/data/language_models: *id001
    - results/${study}/data/scores: *id001
  features:
    wdir: ../..
    cmd: snakemake all_features --quiet rules --config study=${study}
    deps:
    - Snakefile
    - rules
    - src
    - results/${study}/data/scores
    params: *id002
    outs:
    - results/${study}/data/annotation: *id001
    - results/${study}/data/features: *id001
  experiments:
    wdir: ../..
    cmd: snakemake experiments --quiet rules --config study=${study}
    deps:
    - Snakefile
    - rules
    - src
    - results/${study}/data/annotation
    - results/${study}/data/features
    params: *id002
    always_changed: true
    outs:
    - results/${study}/data/models: *id001
    - results/${study}/data/outcomes: *id001
    - results/${study}/data/best: *id001
    - results/${study}/data/check: *id001
    - results/${study}/data/direction: *id001
    - results/${study}/data/neighbours: *id001
    - results/${study}/data/scan: *id001
    - results/${study}/rules: &id003
        persist: true
        cache: false
  report:
    wdir: ../..
    cmd: snakemake results --quiet rules --config study=${study}
    deps:
    - Snakefile
    - rules
    - src
    - results/${study}/data/models
    - results/${study}/data/outcomes
    params: *id002
    outs:
    - results/${study}/data/notes: *id001
    - results/${study}/records: *id003
    - results/${study}/tables: *id003
    - results/${study}/report.html: *id003
    metrics:
    - results/${study}/metrics.json: *id003
    plots:
    - results/${study}/plots: *id003
  track:
    wdir: ../..
    cmd: snakemake track --quiet rules --config study=${study}
    deps:
    - results/${study}/records
    always_changed: true
