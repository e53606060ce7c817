"""`segscope segment` on video files. Only `plan.py` may be imported before a video comes."""
