# Needs a corpus in PAN-PC's layout, and students' answers. Measures `retold check` on each, from files.

if "check" in config:
    CHECKED = {kind: corpus for kind, corpus in config["check"]["corpora"].items() if is_available(corpus)}
    TASK_RECORDS += [f"check.{kind}" for kind in CHECKED]

    rule check_books:
        input:
            corpus=lambda w: corpus_file(CHECKED["books"]),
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
            ),
            files=files,
        shell:
            STEP

    rule check_answers:
        input:
            corpus=lambda w: corpus_file(CHECKED["answers"]),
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
