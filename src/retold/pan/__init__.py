"""The formats and measures of PAN's plagiarism detection tasks: cases, annotation files and plagdet."""
