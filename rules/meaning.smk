# Needs the corpora of `check`, its model, and the sentence encoder, which the first job to want it downloads.
# Makes the model of the matcher by meaning, and measures `retold check --meaning` on each corpus.

if "meaning" in config and SEARCH_MODEL:
    MEANING_MODEL = "data/models/meaning.npz"
    TASK_RECORDS += [f"meaning.{kind}" for kind in ("training", *CHECKED) if kind != "paraphrases"]

    rule meaning_training:
        input:
            classes=CHECK_FILES["classes"],
            books=CHECK_FILES.get("books", []),
            paraphrases=CHECK_FILES.get("paraphrases", []),
        output:
            model=MEANING_MODEL,
            record="records/meaning.training.json",
        log:
            "logs/meaning/training.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=8500,
            runtime=45,
        params:
            step=step(
                "meaning.training",
                translations=config["meaning"]["translations"],
                last_development=config["check"]["last_development"],
                seed=config["seed"],
            ),
            files=files,
        shell:
            STEP

    rule meaning_classes:
        input:
            corpus=CHECK_FILES["classes"],
            model=SEARCH_MODEL,
            judge=MEANING_MODEL,
        output:
            record="records/meaning.classes.json",
        log:
            "logs/meaning/classes.log",
        conda:
            "environment.yaml"
        resources:
            runtime=30,
        params:
            step=step(
                "meaning.classes",
                name=CHECKED["classes"],
                translations=config["meaning"]["translations"],
                seed=config["seed"],
            ),
            files=files,
        shell:
            STEP

    rule meaning_books:
        input:
            corpus=CHECK_FILES.get("books", []),
            model=SEARCH_MODEL,
            judge=MEANING_MODEL,
        output:
            record="records/meaning.books.json",
        log:
            "logs/meaning/books.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=6000,
            runtime=60,
        params:
            step=step(
                "meaning.books",
                name=CHECKED.get("books"),
                last_development=config["check"]["last_development"],
                longest=config["meaning"]["longest_book"],
                min_words=40,  # PAN planted no shorter case
            ),
            files=files,
        shell:
            STEP

    rule meaning_answers:
        input:
            corpus=CHECK_FILES.get("answers", []),
            model=SEARCH_MODEL,
            judge=MEANING_MODEL,
        output:
            record="records/meaning.answers.json",
        log:
            "logs/meaning/answers.log",
        conda:
            "environment.yaml"
        params:
            step=step("meaning.answers", name=CHECKED.get("answers"), seed=config["seed"]),
            files=files,
        shell:
            STEP
