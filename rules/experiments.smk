# Needs features and annotation. Makes each experiment's models, outcomes and record, by cross-validation.


rule ripper:
    input:
        segments="data/datasets/{dataset}.parquet",
        features=experiment_features,
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        final="data/models/{dataset}.{experiment}.joblib",
        rules="rules/{dataset}.{experiment}.txt",
        record="records/{dataset}.{experiment}.json",
    log:
        "logs/experiments/{dataset}.{experiment}.log",
    wildcard_constraints:
        experiment=experiments_of("ripper", among="experiments"),
    conda:
        "environment.yaml"
    params:
        step=step("rewriting.ripper", plan),
        files=files,
    shell:
        STEP


# Controls need no final fit.
use rule ripper as ripper_control with:
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        rules="rules/{dataset}.{experiment}.txt",
        record="records/{dataset}.{experiment}.json",
    wildcard_constraints:
        experiment=experiments_of("ripper", among="controls"),


rule svm_rank:
    input:
        segments="data/datasets/{dataset}.parquet",
        features=experiment_features,
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        final="data/models/{dataset}.{experiment}.joblib",
        record="records/{dataset}.{experiment}.json",
    log:
        "logs/experiments/{dataset}.{experiment}.log",
    wildcard_constraints:
        experiment=experiments_of("svm_rank", among="experiments"),
    conda:
        "environment.yaml"
    params:
        step=step("rewriting.svm_rank", plan),
        files=files,
    shell:
        STEP


use rule svm_rank as svm_rank_control with:
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        record="records/{dataset}.{experiment}.json",
    wildcard_constraints:
        experiment=experiments_of("svm_rank", among="controls"),


rule tree_kernel:
    input:
        segments="data/datasets/{dataset}.parquet",
        annotation=shards("data/annotation/{dataset}.{shard}.parquet"),
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        record="records/{dataset}.{experiment}.json",
    log:
        "logs/experiments/{dataset}.{experiment}.log",
    wildcard_constraints:
        experiment=experiments_of("tree_kernel"),
    conda:
        "environment.yaml"
    threads: half_the_cores
    resources:
        mem_mb=5500,
        runtime=30,
    params:
        step=step("rewriting.tree_kernel", plan),
        files=files,
    shell:
        STEP


rule own_detector:
    input:
        segments="data/datasets/{dataset}.parquet",
        features=lambda w: experiment_features(w) if "features" in PLANS[w.dataset][w.experiment] else [],
        code=lambda w: own_code(PLANS[w.dataset][w.experiment]),
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        record="records/{dataset}.{experiment}.json",
    log:
        "logs/experiments/{dataset}.{experiment}.log",
    wildcard_constraints:
        experiment=experiments_of("detector", "predictions"),
    conda:
        "environment.yaml"
    params:
        step=step("detectors.texts", lambda w: own_detector(PLANS[w.dataset][w.experiment], w.dataset)),
        files=files,
    shell:
        STEP


if ALIGNERS := aligners(config):
    ALIGNER_CORPORA = config["alignment"]["corpora"]
    ALIGNER_SETS = {
        name: corpus
        for name, corpus in (ALIGNER_CORPORA["test"] | ALIGNER_CORPORA["out_of_fold"]).items()
        if is_available(corpus)
    }
    TASK_RECORDS += [
        f"alignment.{pairs}.{name}"
        for name, variant in ALIGNERS.items()
        for pairs in ALIGNER_SETS
        if pairs in config["alignment"]["detectors"][variant.entry].get("datasets", [pairs])
    ]

    rule own_aligner:
        input:
            corpus=lambda w: corpus_file(ALIGNER_SETS[w.pairs]),
            background=aligner_background,
            code=lambda w: own_code(ALIGNERS[w.aligner].plan),
        output:
            outcomes="data/outcomes/alignment.{pairs}.{aligner}.parquet",
            record="records/alignment.{pairs}.{aligner}.json",
        log:
            "logs/alignment/{pairs}.{aligner}.log",
        wildcard_constraints:
            pairs=one_of(ALIGNER_SETS),
            aligner=one_of(ALIGNERS),
        conda:
            "environment.yaml"
        params:
            step=step("detectors.alignment", aligner_settings),
            files=files,
        shell:
            STEP


rule dataset_items:
    input:
        segments="data/datasets/{dataset}.parquet",
    output:
        listing="data/items/{dataset}.{task}.jsonl",
    log:
        "logs/items/{dataset}.{task}.log",
    conda:
        "environment.yaml"
    params:
        step=step("detectors.items", lambda w: {"task": w.task}, seed=config["seed"]),
        files=files,
    shell:
        STEP


rule items:
    """Each dataset's items and folds, for a detector that runs elsewhere."""
    input:
        expand("data/items/{dataset}.{task}.jsonl", dataset=DATASETS, task=["classification", "ranking"]),
