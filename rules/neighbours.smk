# Needs a corpus in PAN-PC's layout. Makes Almquist and Karlgren's word space, scores and measures.

NEIGHBOURS = config.get("neighbours")

if NEIGHBOURS and is_available(NEIGHBOURS["corpus"]):
    TASK_RECORDS += ["neighbours.word_space", "neighbours"]

    rule word_space:
        input:
            corpus=corpus_file(NEIGHBOURS["corpus"]),
        output:
            space="data/neighbours/word_space.npz",
            record="records/neighbours.word_space.json",
        log:
            "logs/neighbours/word_space.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=3500,
        params:
            step=step("neighbours.word_space", **config["word_space"]),
            files=files,
        shell:
            STEP

    rule excerpts:
        input:
            corpus=corpus_file(NEIGHBOURS["corpus"]),
        output:
            segments="data/neighbours/sentences.parquet",
            trials="data/neighbours/trials.json",
        log:
            "logs/neighbours/excerpts.log",
        conda:
            "environment.yaml"
        params:
            step=step("neighbours.excerpts", **NEIGHBOURS, seed=config["data_seed"]),
            files=files,
        shell:
            STEP

    use rule annotate as annotate_excerpts with:
        input:
            segments="data/neighbours/sentences.parquet",
            models=tool(ANNOTATOR),
        output:
            annotation="data/neighbours/annotation.{shard}.parquet",
        log:
            "logs/neighbours/annotation.{shard}.log",
        params:
            step=annotation_step(entities=True),
            files=files,

    rule neighbours:
        input:
            segments="data/neighbours/sentences.parquet",
            trials="data/neighbours/trials.json",
            annotation=shards("data/neighbours/annotation.{shard}.parquet"),
            space="data/neighbours/word_space.npz",
        output:
            scores="data/neighbours/scores.parquet",
            record="records/neighbours.json",
        log:
            "logs/neighbours/scores.log",
        conda:
            "environment.yaml"
        params:
            step=step("neighbours.scores", **NEIGHBOURS),
            files=files,
        shell:
            STEP
