# Needs honest classes with rewrites, a corpus in PAN-PC's layout, and students' answers. Makes the search's
# model, and measures `retold check` on each corpus, from files. Without classes, the package's model is measured.

if "check" in config:
    CHECKED = {kind: corpus for kind, corpus in config["check"]["corpora"].items() if is_available(corpus)}
    CHECK_FILES = {kind: corpus_file(corpus) for kind, corpus in CHECKED.items()}
    SEARCH_MODEL = "data/models/check.npz" if "classes" in CHECKED else []
    TASK_RECORDS += [f"check.{kind}" for kind in CHECKED if kind != "paraphrases"]
    TASK_RECORDS += ["check.training"] if SEARCH_MODEL else []

    rule check_training:
        input:
            classes=CHECK_FILES.get("classes", []),
            books=CHECK_FILES.get("books", []),
            paraphrases=CHECK_FILES.get("paraphrases", []),
            aligner="data/models/alignment.npz" if "alignment" in config else [],
        output:
            model="data/models/check.npz",
            record="records/check.training.json",
        log:
            "logs/check/training.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=14500,
            runtime=20,
        params:
            step=step(
                "checking.training",
                last_development=config["check"]["last_development"],
                seed=config["seed"],
            ),
            files=files,
        shell:
            STEP

    rule check_classes:
        input:
            corpus=CHECK_FILES.get("classes", []),
            model=SEARCH_MODEL,
        output:
            record="records/check.classes.json",
        log:
            "logs/check/classes.log",
        conda:
            "environment.yaml"
        params:
            step=step("checking.classes", name=CHECKED.get("classes"), seed=config["seed"]),
            files=files,
        shell:
            STEP

    rule check_books:
        input:
            corpus=CHECK_FILES.get("books", []),
            model=SEARCH_MODEL,
        output:
            record="records/check.books.json",
        log:
            "logs/check/books.log",
        conda:
            "environment.yaml"
        threads: workflow.cores
        resources:
            mem_mb=6000,
            runtime=15,
        params:
            step=step(
                "checking.books",
                name=CHECKED.get("books"),
                last_development=config["check"]["last_development"],
                min_words=40,  # PAN planted no shorter case
            ),
            files=files,
        shell:
            STEP

    rule check_answers:
        input:
            corpus=CHECK_FILES.get("answers", []),
            model=SEARCH_MODEL,
        output:
            record="records/check.answers.json",
        log:
            "logs/check/answers.log",
        conda:
            "environment.yaml"
        params:
            step=step("checking.answers", name=CHECKED.get("answers")),
            files=files,
        shell:
            STEP
