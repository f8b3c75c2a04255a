"""What the Snakefile and the `reproduce` command need to plan a study."""
