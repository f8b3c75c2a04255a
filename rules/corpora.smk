# Needs corpus archives or the researcher's own pairs. Makes each corpus, and each dataset with its folds.

GENERATED = [name for name, corpus in config["corpora"].items() if corpus["format"] == "generated"]


wildcard_constraints:
    dataset=one_of(DATASETS),
    text="clean|leaky",
    order=r"\d+",
    shard=r"\d+",


rule fetch_corpus:
    input:
        seven_zip=tool("seven_zip"),
    output:
        corpus=corpus_file("{corpus}"),
    log:
        "logs/corpora/{corpus}.log",
    wildcard_constraints:
        corpus=one_of(set(config["corpora"]) - set(GENERATED)),
    localrule: True
    conda:
        "environment.yaml"
    params:
        step=step("corpora.fetch", lambda w: {"source": config["corpora"][w.corpus]}),
        files=files,
    shell:
        STEP


rule generate_corpus:
    input:
        models=tool("spacy"),
    output:
        corpus=corpus_file("{corpus}"),
    log:
        "logs/corpora/{corpus}.log",
    wildcard_constraints:
        corpus=one_of(GENERATED),
    conda:
        "environment.yaml"
    params:
        step=step("corpora.generate", lambda w: config["corpora"][w.corpus], seed=config["data_seed"]),
        files=files,
    shell:
        STEP


rule dataset:
    input:
        source=dataset_source,
    output:
        segments="data/datasets/{dataset}.parquet",
        record="records/{dataset}.json",
    log:
        "logs/datasets/{dataset}.log",
    conda:
        "environment.yaml"
    params:
        step=step(
            "rewriting.dataset",
            lambda w: {"name": w.dataset, "dataset": config["datasets"][w.dataset]},
            folds=config["folds"],
            seed=config["data_seed"],
            shared_run=config["shared_run"],
        ),
        files=files,
    shell:
        STEP
