"""What k-means, hierarchical clustering, Gaussian mixtures and mean shift share."""
