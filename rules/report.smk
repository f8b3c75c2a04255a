# Needs the records. Makes the metrics, tables, plots and report, and the runs in MLflow.


rule report:
    input:
        records=study_records(),
        outcomes=for_each_experiment("data/outcomes/{dataset}.{experiment}.parquet"),
    output:
        metrics=report("metrics.json", category="Report", labels={"file": "Every figure"}),
        tables=report(
            directory("tables"), patterns=["{name}.csv"], category="Tables", labels={"table": "{name}"}
        ),
        plots=report(directory("plots"), patterns=["{name}.svg"], category="Plots", labels={"plot": "{name}"}),
        page=report("report.html", category="Report", labels={"file": "The study's report"}),
        record="records/study.json",
    log:
        "logs/report.log",
    conda:
        "environment.yaml"
    params:
        step=step(
            "workflow.report",
            config=reported_config(),
            missing=[name for name in used_corpora(config) if not is_available(name)],
            listing=digest(study_records()),
        ),
        files=files,
    shell:
        STEP


rule track:
    """Log every study's records as they are, computing nothing."""
    log:
        "logs/track.log",
    localrule: True
    conda:
        "environment.yaml"
    params:
        step=step("workflow.track"),
        files=files,
    shell:
        STEP


use rule track as track_study with:
    input:
        "records/study.json",
    output:
        logged=logged_marker(),


TRAINED = {task: place for task, place in SHIPPED.items() if f"{task}.training" in TASK_RECORDS}


rule ship:
    """Copy the study's models, which hold their provenance, into the package. Nothing else changes it."""
    input:
        [f"data/models/{task}.npz" for task in TRAINED],
    log:
        "logs/ship.log",
    localrule: True
    conda:
        "environment.yaml"
    params:
        step=step("workflow.ship", package=SOURCE, places=TRAINED),
        files=files,
    shell:
        STEP
