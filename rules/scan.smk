# Needs PAN-PC-09, Webis-CPC-11 and corpora with clean documents. Makes the scanner's model and its measures.

SCAN = config.get("scan")

if SCAN and all(is_available(SCAN[part]["corpus"]) for part in ("cases", "rewrites")):
    TASK_RECORDS += ["scan.examples", "scan.language", "scan.training", "scan.reporting"]
    SCAN_CORPORA = {
        part: [corpus_file(name) for name in SCAN[part]["corpora"] if is_available(name)]
        for part in ("clean", "unseen", "annotated", "language")
    }

    rule scan_examples:
        input:
            cases=corpus_file(SCAN["cases"]["corpus"]),
            rewrites=corpus_file(SCAN["rewrites"]["corpus"]),
            clean=SCAN_CORPORA["clean"],
            unseen=SCAN_CORPORA["unseen"],
            annotated=SCAN_CORPORA["annotated"],
        output:
            development="data/scan/development.parquet",
            reporting="data/scan/reporting.parquet",
            record="records/scan.examples.json",
        log:
            "logs/scan/examples.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=4300,
        params:
            step=step(
                "scanning.examples",
                last_development=SCAN["cases"]["last_development"],
                sizes=SCAN["sizes"],
                shared_run=config["shared_run"],
                seed=config["data_seed"],
            ),
            files=files,
        shell:
            STEP

    rule scan_language:
        input:
            corpora=SCAN_CORPORA["language"],
            examples=["data/scan/development.parquet", "data/scan/reporting.parquet"],
        output:
            language="data/scan/language.npz",
            record="records/scan.language.json",
        log:
            "logs/scan/language.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=4500,
        params:
            step=step("scanning.language", tokens=SCAN["language"]["tokens"], shared_run=config["shared_run"]),
            files=files,
        shell:
            STEP

    rule scan_training:
        input:
            examples="data/scan/development.parquet",
            language="data/scan/language.npz",
        output:
            model="data/models/scan.npz",
            record="records/scan.training.json",
        log:
            "logs/scan/training.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=4000,
            runtime=20,
        params:
            step=step("scanning.training", seed=config["seed"]),
            files=files,
        shell:
            STEP

    rule scan_reporting:
        input:
            examples="data/scan/reporting.parquet",
            model="data/models/scan.npz",
        output:
            record="records/scan.reporting.json",
        log:
            "logs/scan/reporting.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=1600,
            runtime=15,
        params:
            step=step("scanning.reporting"),
            files=files,
        shell:
            STEP
