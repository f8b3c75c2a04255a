# Needs corpora and datasets. Makes the language models and their scores for each segment.
#
# `clean` text leaves out every document that shares content with a dataset. `leaky` does not, as a control.


rule training_text:
    input:
        corpora=[corpus_file(name) for name in config["language_model"]["corpora"]],
        datasets=expand("data/datasets/{dataset}.parquet", dataset=DATASETS),
        watched=own_text(),
    output:
        clean="data/language_models/clean.txt",
        leaky="data/language_models/leaky.txt",
        record="records/language_model.json",
    log:
        "logs/language_models/text.log",
    priority: 2
    conda:
        "environment.yaml"
    threads: half_the_cores
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        step=step(
            "rewriting.training_text",
            sources=config["language_model"]["corpora"],
            origins={name: config["datasets"][name].get("corpus") for name in DATASETS},
            folder=own(config["language_model"]["folder"]) or None,
            listing=digest(own_text()),
            segments=config["language_model"]["segments"],
            shared_run=config["shared_run"],
            seed=config["data_seed"],
        ),
        files=files,
    shell:
        STEP


rule language_model:
    input:
        text="data/language_models/{text}.txt",
        kenlm=tool("kenlm"),
    output:
        model="data/language_models/{text}.{order}gram.bin",
        record="records/language_model.{text}.{order}gram.json",
    log:
        "logs/language_models/{text}.{order}gram.log",
    wildcard_constraints:
        text="clean",
    priority: 1
    conda:
        "environment.yaml"
    resources:
        mem_mb=1000 + 2 * config["language_model"]["memory_mb"],
        runtime=20,
    params:
        step=step(
            "rewriting.language_model",
            lambda w: {"order": int(w.order)},
            memory=f"{config['language_model']['memory_mb']}M",
        ),
        files=files,
    shell:
        STEP


# Gigabytes that only the control needs, so they are deleted once the segments are scored.
use rule language_model as leaky_language_model with:
    output:
        model=temp("data/language_models/{text}.{order}gram.bin"),
        record="records/language_model.{text}.{order}gram.json",
    wildcard_constraints:
        text="leaky",


rule score_segments:
    input:
        segments="data/datasets/{dataset}.parquet",
        model="data/language_models/{text}.{order}gram.bin",
    output:
        scores="data/scores/{dataset}.{text}.{order}gram.parquet",
    log:
        "logs/scores/{dataset}.{text}.{order}gram.log",
    priority: 1
    conda:
        "environment.yaml"
    resources:
        mem_mb=2600,
    params:
        step=step("rewriting.score_segments"),
        files=files,
    shell:
        STEP
