"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any

import numba

from segmentation.compiler.kernel_cache import KernelCache

Kernel = Callable[..., Any]


def _compiler(*, cached: bool, **options: Any) -> Callable[[Kernel], Kernel]:
    def compile_on_first_call(function: Kernel) -> Kernel:
        # The numpy error model drops the check for division by zero, which blocks vectorising.
        dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
            function
        )
        if cached:
            dispatcher._cache = KernelCache(function)
        return dispatcher

    return compile_on_first_call


kernel = _compiler(cached=True)
"""Serial, without the GIL, in strict IEEE arithmetic."""

summing_kernel = _compiler(cached=True, fastmath={"reassoc", "contract", "nsz"})
"""For long floating-point sums, which vectorise only if their terms may be regrouped."""

inline = _compiler(cached=False, forceinline=True, _nrt=False)
"""For a few lines inside a hot loop. Counts no references, so it may not allocate or return
arrays."""
