# Needs datasets and their language-model scores. Makes the annotation tables and features F1 to F25.


rule annotate:
    input:
        segments="data/datasets/{dataset}.parquet",
        models=tool(ANNOTATOR),
    output:
        annotation="data/annotation/{dataset}.{shard}.parquet",
    log:
        "logs/annotation/{dataset}.{shard}.log",
    conda:
        "environment.yaml"
    resources:
        mem_mb=2700,
        gpu=int(ANNOTATOR == "stanza" and config["annotation"].get("gpu", False)),
        runtime=240 if ANNOTATOR == "stanza" else 10,
    params:
        step=annotation_step(entities=False),
        files=files,
    shell:
        STEP


rule features:
    input:
        annotation=shards("data/annotation/{dataset}.{shard}.parquet"),
        scores=expand("data/scores/{{dataset}}.{{text}}.{order}gram.parquet", order=ORDERS),
        function_words=own(config["word_lists"]["function_words"]),
        stopwords=own(config["word_lists"]["stopwords"]),
    output:
        features="data/features/{dataset}.{text}.parquet",
        record="records/{dataset}.features.{text}.json",
    log:
        "logs/features/{dataset}.{text}.log",
    conda:
        "environment.yaml"
    resources:
        mem_mb=2500,
    params:
        step=step("rewriting.features", orders=ORDERS, annotator=ANNOTATOR, **config["word_lists"]),
        files=files,
    shell:
        STEP


rule statistics:
    input:
        segments="data/datasets/{dataset}.parquet",
        features="data/features/{dataset}.clean.parquet",
    output:
        record="records/{dataset}.statistics.json",
    log:
        "logs/statistics/{dataset}.log",
    conda:
        "environment.yaml"
    params:
        step=step("rewriting.statistics"),
        files=files,
    shell:
        STEP


TASK_RECORDS += [
    f"{name}.kinds"
    for name in DATASETS
    if config["corpora"].get(config["datasets"][name].get("corpus"), {}).get("format") == "modern-reuse"
]


rule kinds:
    """Each kind of modern rewrite apart, also as judged by models of the paper's simulated dataset."""
    input:
        dataset=segments_and_features("{dataset}"),
        reference=segments_and_features("simulated") if "simulated" in DATASETS else [],
    output:
        record="records/{dataset}.kinds.json",
    log:
        "logs/kinds/{dataset}.log",
    conda:
        "environment.yaml"
    params:
        step=step("rewriting.kinds", seed=config["seed"]),
        files=files,
    shell:
        STEP
