"""Files to pixels, and label maps to bytes."""
