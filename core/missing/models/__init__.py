"""The methods that are fitted to a background: kernel ridge regression, PCA and the popularity baseline."""
