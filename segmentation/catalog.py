"""Every method, by its Python name.

A module in `methods/` joins by holding a `@method` function with the module's own name.
"""

import importlib
import pkgutil

from segmentation import methods
from segmentation.spec.method import Method, description_of

METHODS: dict[str, Method] = {
    name: description_of(getattr(importlib.import_module(f"{methods.__name__}.{name}"), name))
    for _, name, _ in pkgutil.iter_modules(methods.__path__)
}
