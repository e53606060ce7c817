"""What one socket keeps between frames."""

from dataclasses import dataclass

from segmentation import FelzenszwalbStill, FelzenszwalbStream

from ..images.decoded import DecodedImage


@dataclass(eq=False)
class SessionCache:
    still: DecodedImage | None = None
    reused: FelzenszwalbStill | FelzenszwalbStream | None = None

    @property
    def nbytes(self) -> int:
        still = self.still.pixels.nbytes if self.still else 0
        return still + (self.reused.nbytes if self.reused else 0)

    def evict(self, everything: bool) -> None:
        self.still, self.reused = None if everything else self.still, None
