# A target for each of DVC's stages before the report. A stage makes every file in the folders that dvc.yaml gives it.

# A sample of the direction task's pairs goes through the same rules as the datasets.
SCORED = [(dataset, text) for dataset in DATASETS for text in language_model_texts(dataset)]
SCORED += [("direction", "clean")] if "direction.paper" in TASK_RECORDS else []


rule corpora:
    input:
        [corpus_file(name) for name in used_corpora(config) if is_available(name)],
        [f"data/datasets/{dataset}.parquet" for dataset, _ in SCORED],


rule language_models:
    input:
        [f"data/scores/{dataset}.{text}.{order}gram.parquet" for dataset, text in SCORED for order in ORDERS],


rule all_features:
    input:
        [f"data/features/{dataset}.{text}.parquet" for dataset, text in SCORED],


rule experiments:
    input:
        study_records(),
        [path for path in study_results() if path != "records/study.json"],
