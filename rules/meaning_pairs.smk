# Needs the classes of `check`, the aligner with its out-of-fold passages, and the sentence encoder. Makes the model
# of `retold align --meaning`, and measures it out of fold on the corpora of pairs, and on held-out honest writers.

if "meaning" in config and "alignment" in config and SEARCH_MODEL:
    TASK_RECORDS += [f"meaning.pairs.{name}" for name in ("training", "held_out", *FOLDED_SETS)]

    rule meaning_pairs_training:
        input:
            classes=CHECK_FILES["classes"],
            answers=CHECK_FILES.get("answers", []),
            corpora=[corpus_file(name) for name in FOLDED_SETS.values()],
            by_words=[f"data/outcomes/detections.{name}.parquet" for name in FOLDED_SETS],
        output:
            model="data/models/meaning.pairs.npz",
            detections=[f"data/outcomes/detections.meaning.{name}.parquet" for name in FOLDED_SETS],
            record="records/meaning.pairs.training.json",
        log:
            "logs/meaning/pairs.training.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=3500,
            runtime=20,
        params:
            step=step("meaning.pair_training", folds=config["alignment"]["folds"], seed=config["seed"]),
            files=files,
        shell:
            STEP

    rule meaning_pairs_scores:
        input:
            corpus=lambda w: corpus_file(FOLDED_SETS[w.pairs]),
            detections="data/outcomes/detections.meaning.{pairs}.parquet",
        output:
            outcomes="data/outcomes/meaning.pairs.{pairs}.parquet",
            record="records/meaning.pairs.{pairs}.json",
        log:
            "logs/meaning/pairs.{pairs}.log",
        wildcard_constraints:
            pairs=one_of(FOLDED_SETS),
        conda:
            "environment.yaml"
        params:
            step=step("meaning.pair_scores", lambda w: {"name": FOLDED_SETS[w.pairs]}),
            files=files,
        shell:
            STEP

    rule meaning_pairs_held_out:
        input:
            classes=CHECK_FILES["classes"],
            answers=CHECK_FILES.get("answers", []),
            aligner="data/models/alignment.npz",
            model="data/models/meaning.pairs.npz",
        output:
            record="records/meaning.pairs.held_out.json",
        log:
            "logs/meaning/pairs.held_out.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2500,
        params:
            step=step("meaning.pair_held_out", name=CHECKED["classes"], seed=config["seed"]),
            files=files,
        shell:
            STEP
