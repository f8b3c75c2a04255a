# Needs corpora of document pairs. Makes the aligner's model, and its scores on pairs that it has not seen.

if "alignment" in config:
    ALIGNMENT = config["alignment"]["corpora"]
    TEST_SETS, FOLDED_SETS = (
        {name: corpus for name, corpus in ALIGNMENT[kind].items() if is_available(corpus)}
        for kind in ("test", "out_of_fold")
    )
    ALIGNMENT_TRAINING = [*ALIGNMENT["training"], *FOLDED_SETS.values()]
    TASK_RECORDS += [f"alignment.{name}" for name in ("training", *TEST_SETS, *FOLDED_SETS)]
    TASK_RECORDS += [f"alignment.{name}_disjoint" for name in TEST_SETS]

    rule alignment_training:
        input:
            corpora=[corpus_file(name) for name in ALIGNMENT_TRAINING],
        output:
            model="data/models/alignment.npz",
            record="records/alignment.training.json",
        log:
            "logs/alignment/training.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=7500,
        params:
            step=step(
                "alignment.training", names=ALIGNMENT_TRAINING, study=config["study"], seed=config["seed"]
            ),
            files=files,
        shell:
            STEP

    rule alignment_test:
        input:
            corpus=lambda w: corpus_file(TEST_SETS[w.pairs]),
            model="data/models/alignment.npz",
        output:
            outcomes="data/outcomes/alignment.{pairs}.parquet",
            record="records/alignment.{pairs}.json",
        log:
            "logs/alignment/{pairs}.log",
        wildcard_constraints:
            pairs=one_of(TEST_SETS),
        conda:
            "environment.yaml"
        resources:
            mem_mb=1600,
        params:
            step=step("alignment.scores", lambda w: {"name": TEST_SETS[w.pairs]}),
            files=files,
        shell:
            STEP

    use rule alignment_test as alignment_out_of_fold with:
        input:
            corpus=lambda w: corpus_file(FOLDED_SETS[w.pairs]),
            background=[corpus_file(name) for name in ALIGNMENT["training"]],
        output:
            outcomes="data/outcomes/alignment.{pairs}.parquet",
            detections="data/outcomes/detections.{pairs}.parquet",
            record="records/alignment.{pairs}.json",
        wildcard_constraints:
            pairs=one_of(FOLDED_SETS),
        resources:
            mem_mb=7500,
            runtime=30,
        params:
            step=step(
                "alignment.scores",
                lambda w: {"name": FOLDED_SETS[w.pairs], "training": ALIGNMENT["training"]},
                folds=config["alignment"]["folds"],
                seed=config["seed"],
            ),
            files=files,

    # A test set again, by models that have seen none of the documents that they align.
    use rule alignment_test as alignment_disjoint with:
        input:
            corpus=lambda w: corpus_file(TEST_SETS[w.pairs]),
            background=[corpus_file(name) for name in ALIGNMENT_TRAINING],
        output:
            outcomes="data/outcomes/alignment.{pairs}_disjoint.parquet",
            record="records/alignment.{pairs}_disjoint.json",
        log:
            "logs/alignment/{pairs}_disjoint.log",
        resources:
            mem_mb=5000,
        params:
            step=step(
                "alignment.scores",
                lambda w: {"name": TEST_SETS[w.pairs], "training": ALIGNMENT_TRAINING},
                shared_run=config["shared_run"],
                seed=config["seed"],
            ),
            files=files,
