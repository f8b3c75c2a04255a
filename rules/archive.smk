# Needs a user's own folders, named under `archive` in the config. Makes one index of the sources, and checks the
# documents against it, both in shards. The target is `archive`. It is no part of a study's results, and Git, DVC
# and MLflow keep none of it, since it holds people's work.

if "archive" in config:
    ARCHIVE = {"documents": None, "shards": 16, "batch": 500, "as_class": False, "ocr": False} | config[
        "archive"
    ]
    ARCHIVE_SHARDS = range(ARCHIVE["shards"])
    ARCHIVE_SOURCES = [locate(ROOT, path) for path in ARCHIVE["sources"]]

    rule archive:
        input:
            "archive/index",
            ["archive/checks", "archive/checks.csv"] if ARCHIVE["documents"] else [],

    rule archive_index:
        input:
            listed=lambda wildcards: archive_lists("sources")[int(wildcards.shard)],
        output:
            stored=temp(directory(r"archive/shards/index.{shard,\d+}")),
        log:
            "logs/archive/index.{shard}.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            step=step("archive.index", sources=list(map(str, ARCHIVE_SOURCES)), ocr=ARCHIVE["ocr"]),
            files=files,
        shell:
            STEP

    rule archive_merge:
        input:
            shards=expand("archive/shards/index.{shard}", shard=ARCHIVE_SHARDS),
        output:
            stored=directory("archive/index"),
        log:
            "logs/archive/merge.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=2000,
            runtime=120,
        params:
            step=step("archive.merge"),
            files=files,
        shell:
            STEP

    rule archive_search:
        input:
            listed=lambda wildcards: archive_lists("checks")[int(wildcards.shard)],
            stored="archive/index",
        output:
            outputs=temp(directory(r"archive/shards/checks.{shard,\d+}")),
        log:
            "logs/archive/search.{shard}.log",
        conda:
            "environment.yaml"
        resources:
            mem_mb=4000,
            runtime=240,
        params:
            step=step("archive.search", as_class=ARCHIVE["as_class"], ocr=ARCHIVE["ocr"]),
            files=files,
        shell:
            STEP

    rule archive_gather:
        input:
            shards=expand("archive/shards/checks.{shard}", shard=ARCHIVE_SHARDS),
        output:
            outputs=directory("archive/checks"),
            table="archive/checks.csv",
        log:
            "logs/archive/gather.log",
        conda:
            "environment.yaml"
        params:
            step=step("archive.gather"),
            files=files,
        shell:
            STEP
