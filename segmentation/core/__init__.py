"""What methods share. Nothing here imports a method, or `clustering`.

`lloyd.py` and `seeding.py` are the exception: they only give two of its functions a public name.
"""
