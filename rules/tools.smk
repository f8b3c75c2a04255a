# Needs the network, once. Makes KenLM's programs and the annotators' models, in the user's cache.


rule tool:
    output:
        str(tools.marker("{tool}")),
    log:
        "logs/tools/{tool}.log",
    localrule: True
    conda:
        "environment.yaml"
    params:
        # No code hash: a tool's name holds its version.
        step=lambda w: json.dumps({"name": "workflow.tool", "settings": {"tool": w.tool}}),
        files=files,
    shell:
        STEP
