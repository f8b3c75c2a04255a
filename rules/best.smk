# Needs annotation, features and the 5-gram model. Makes the model `best`, with its ablation and controls.

if "best" in config:
    BEST_SEEDS = ["", *(f"@seed={seed}" for seed in config["seeds"][1:])]
    TASK_RECORDS += [f"best.{dataset}{seed}" for dataset in DATASETS for seed in BEST_SEEDS]

    rule best:
        input:
            segments="data/datasets/{dataset}.parquet",
            annotation=shards("data/annotation/{dataset}.{shard}.parquet"),
            features="data/features/{dataset}.clean.parquet",
            language_model="data/language_models/clean.5gram.bin",
            function_words=own(config["word_lists"]["function_words"]),
        output:
            segment_outcomes="data/outcomes/{dataset}.best.parquet",
            pair_outcomes="data/outcomes/{dataset}.best_pair.parquet",
            final_fit="data/models/{dataset}.best.joblib",
            record="records/best.{dataset}.json",
        log:
            "logs/best/{dataset}.log",
        priority: 1
        conda:
            "environment.yaml"
        resources:
            mem_mb=8000,
            runtime=60,
        params:
            step=step("best.evaluate", **config["best"], seed=config["seed"]),
            files=files,
        shell:
            STEP

    use rule best as best_with_another_seed with:
        output:
            segment_outcomes="data/outcomes/{dataset}.best@seed={seed}.parquet",
            pair_outcomes="data/outcomes/{dataset}.best_pair@seed={seed}.parquet",
            record="records/best.{dataset}@seed={seed}.json",
        log:
            "logs/best/{dataset}@seed={seed}.log",
        params:
            step=step("best.evaluate", lambda w: {"seed": int(w.seed)}),
            files=files,
