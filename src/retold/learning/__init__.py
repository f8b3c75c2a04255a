"""What the trained models share: a small neural network, linear models, n-grams, folds, and the model file."""
