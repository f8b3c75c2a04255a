# Needs corpora of pairs and the language models. Makes the direction model, and its measures across corpora.

DIRECTION = config.get("direction", {"sets": {}})
DIRECTION_SETS = {
    name: chosen for name, chosen in DIRECTION["sets"].items() if all(map(is_available, chosen["corpora"]))
}

# Leaving a set out needs another to train on.
if len(DIRECTION_SETS) > 1:
    DIRECTION_CORPORA = sorted({name for chosen in DIRECTION_SETS.values() for name in chosen["corpora"]})
    DIRECTION_KINDS = {
        name: {"about": chosen["about"], "family": chosen.get("family", name)}
        for name, chosen in DIRECTION_SETS.items()
    }
    DIRECTION_MODERN = [name for name, chosen in DIRECTION_SETS.items() if chosen.get("modern")]
    DIRECTION_HONEST = [each for each in [DIRECTION.get("honest")] if each and is_available(each["corpus"])]
    TASK_RECORDS += expand(
        "direction.{name}", name=["pairs", "language", "training", "held_out", "transfer", "paper", "order"]
    )

    rule direction_pairs:
        input:
            corpora=[corpus_file(name) for name in DIRECTION_CORPORA],
            essays=[corpus_file(each["corpus"]) for each in DIRECTION_HONEST],
        output:
            pairs="data/direction/pairs.parquet",
            record="records/direction.pairs.json",
        log:
            "logs/direction/pairs.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=3700,
        params:
            step=step(
                "precedence.pairs",
                formats={name: config["corpora"][name]["format"] for name in DIRECTION_CORPORA},
                sets={
                    name: {
                        key: value
                        for key, value in chosen.items()
                        if key in ("corpora", "kinds", "independent")
                    }
                    for name, chosen in DIRECTION_SETS.items()
                },
                essay_kinds=[kind for each in DIRECTION_HONEST for kind in each["kinds"]],
                folds=config["folds"],
                shared_run=config["shared_run"],
                seed=config["data_seed"],
            ),
            files=files,
        shell:
            STEP

    rule direction_language:
        input:
            text="data/language_models/clean.txt",
        output:
            language="data/direction/language.npz",
            record="records/direction.language.json",
        log:
            "logs/direction/language.log",
        conda:
            "environment.yaml"
        params:
            step=step("precedence.language", **DIRECTION["language"]),
            files=files,
        shell:
            STEP

    rule direction_examples:
        input:
            pairs="data/direction/pairs.parquet",
            language="data/direction/language.npz",
        output:
            examples="data/direction/examples.parquet",
        log:
            "logs/direction/examples.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2400,
        params:
            step=step("precedence.examples", seed=config["data_seed"]),
            files=files,
        shell:
            STEP

    rule direction_training:
        input:
            examples="data/direction/examples.parquet",
            language="data/direction/language.npz",
        output:
            model="data/models/direction.npz",
            record="records/direction.training.json",
        log:
            "logs/direction/training.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2200,
        params:
            step=step(
                "precedence.training", kinds=DIRECTION_KINDS, origins=DIRECTION_CORPORA, seed=config["seed"]
            ),
            files=files,
        shell:
            STEP

    rule direction_held_out:
        input:
            pairs="data/direction/pairs.parquet",
            model="data/models/direction.npz",
        output:
            record="records/direction.held_out.json",
        log:
            "logs/direction/held_out.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=1800,
        params:
            step=step("precedence.held_out", modern=DIRECTION_MODERN, seed=config["data_seed"]),
            files=files,
        shell:
            STEP

    rule direction_transfer:
        input:
            pairs="data/direction/pairs.parquet",
            language="data/direction/language.npz",
            examples="data/direction/examples.parquet",
            sample="data/datasets/direction.parquet",
        output:
            record="records/direction.transfer.json",
        log:
            "logs/direction/transfer.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2400,
        params:
            step=step(
                "precedence.transfer", kinds=DIRECTION_KINDS, modern=DIRECTION_MODERN, seed=config["seed"]
            ),
            files=files,
        shell:
            STEP

    rule direction_order:
        input:
            pairs="data/direction/pairs.parquet",
            model="data/models/direction.npz",
            models=tool(ANNOTATOR),
        output:
            record="records/direction.order.json",
        log:
            "logs/direction/order.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2800,
        params:
            step=step(
                "precedence.order",
                annotator=ANNOTATOR,
                **DIRECTION["order"],
                modern=DIRECTION_MODERN,
                seed=config["data_seed"],
            ),
            files=files,
        shell:
            STEP

    rule direction_sample:
        input:
            pairs="data/direction/pairs.parquet",
        output:
            segments="data/datasets/direction.parquet",
        log:
            "logs/direction/sample.log",
        conda:
            "environment.yaml"
        params:
            step=step(
                "precedence.sample",
                sizes={name: chosen["sample"] for name, chosen in DIRECTION_SETS.items()},
                seed=config["data_seed"],
            ),
            files=files,
        shell:
            STEP

    # The sample gets the paper's features by the rules that serve the datasets.
    use rule annotate as direction_annotate with:
        wildcard_constraints:
            dataset="direction",

    use rule score_segments as direction_score_segments with:
        wildcard_constraints:
            dataset="direction",

    use rule features as direction_features with:
        wildcard_constraints:
            dataset="direction",

    rule direction_paper:
        input:
            segments="data/datasets/direction.parquet",
            features="data/features/direction.clean.parquet",
        output:
            record="records/direction.paper.json",
        log:
            "logs/direction/paper.log",
        conda:
            "environment.yaml"
        params:
            step=step(
                "precedence.paper",
                top=DIRECTION["paper_features"],
                ranker={key: config["svm_rank"][key] for key in ("c", "standardise")},
                seed=config["seed"],
            ),
            files=files,
        shell:
            STEP
