"""Regions that hold still in a video. Start with `stream.py`.

The slow, obvious version of each kernel is in `segmentation/reference/steady.py`.
"""
