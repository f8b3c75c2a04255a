# Needs annotation, features and the 5-gram model. Makes the model `best`, with its ablation and controls.

if "best" in config:
    TASK_RECORDS += [f"best.{dataset}" for dataset in DATASETS]

    rule best:
        input:
            segments="data/datasets/{dataset}.parquet",
            annotation=shards("data/annotation/{dataset}.{shard}.parquet"),
            features="data/features/{dataset}.clean.parquet",
            model="data/language_models/clean.5gram.bin",
            function_words=own(config["word_lists"]["function_words"]),
        output:
            scores="data/best/{dataset}.parquet",
            record="records/best.{dataset}.json",
        log:
            "logs/best/{dataset}.log",
        priority: 1
        conda:
            "environment.yaml"
        resources:
            mem_mb=11000,
            runtime=60,
        params:
            step=step("best.evaluate", **config["best"], seed=config["seed"]),
            files=files,
        shell:
            STEP
