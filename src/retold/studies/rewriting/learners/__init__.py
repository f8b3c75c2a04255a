"""The paper's learners: RIPPER, SVM-rank and a tree kernel, with selection by information gain."""
