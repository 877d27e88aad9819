"""The files of the expert's fitted evaluations.

A file is two little-endian 32-bit counts, and then that many 16-bit input and output weights.
"""

import functools
import struct
from pathlib import Path
from typing import NamedTuple


class Weights(NamedTuple):
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


@functools.cache
def read_weights(path: Path) -> Weights:
    raw = path.read_bytes()
    inputs, outputs = struct.unpack_from("<II", raw)
    numbers = struct.unpack_from(f"<{inputs + outputs}h", raw, offset=8)
    return Weights(numbers[:inputs], numbers[inputs:])


def write_weights(path: Path, weights: Weights) -> None:
    counts, numbers = map(len, weights), (*weights.inputs, *weights.outputs)
    path.write_bytes(struct.pack(f"<II{len(numbers)}h", *counts, *numbers))
