# Only for Snakemake's conda deployment. `./run` installs the same pinned packages without conda.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - cxx-compiler
  - pip
  - pip:
      - -r ${RETOLD_REQUIREMENTS}
