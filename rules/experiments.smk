# Needs features and annotation. Makes each experiment's models, outcomes and record, by cross-validation.


rule ripper:
    input:
        segments="data/datasets/{dataset}.parquet",
        features=experiment_features,
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        rules="rules/{dataset}.{experiment}.txt",
        record="records/{dataset}.{experiment}.json",
    log:
        "logs/experiments/{dataset}.{experiment}.log",
    wildcard_constraints:
        experiment=experiments_of("ripper"),
    conda:
        "environment.yaml"
    params:
        step=step("rewriting.ripper", plan),
        files=files,
    shell:
        STEP


rule svm_rank:
    input:
        segments="data/datasets/{dataset}.parquet",
        features=experiment_features,
    output:
        outcomes="data/outcomes/{dataset}.{experiment}.parquet",
        model="data/models/{dataset}.{experiment}.json",
        record="records/{dataset}.{experiment}.json",
    log:
        "logs/experiments/{dataset}.{experiment}.log",
    wildcard_constraints:
        experiment=experiments_of("svm_rank"),
    conda:
        "environment.yaml"
    params:
        step=step("rewriting.svm_rank", plan),
        files=files,
    shell:
        STEP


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
