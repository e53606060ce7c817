"""`segment_graph` on things that are not images. Each module runs with `python -m`."""
