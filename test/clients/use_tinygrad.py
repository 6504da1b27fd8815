"""Has tinygrad generate and compile kernels for a CUDA device, and writes each one's source and PTX.

Usage: use_tinygrad.py FOLDER ARCH [all]. NVRTC_PATH names the library.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

os.environ.update(DEV="NULL", CACHELEVEL="0", CCACHE="0")

from tinygrad import Tensor, dtypes
from tinygrad.codegen import to_program
from tinygrad.dtype import DType
from tinygrad.helpers import Target
from tinygrad.renderer.cstyle import CUDARenderer
from tinygrad.uop.ops import Ops


def data(*shape: int, dtype: DType = dtypes.float) -> Tensor:
    return Tensor.empty(*shape, dtype=dtype)


def product(dtype: DType) -> Tensor:
    return data(32, 32, dtype=dtype) @ data(32, 32, dtype=dtype)


Workloads = dict[str, Callable[[], Tensor]]

QUICK: Workloads = {
    "half_matmul": lambda: product(dtypes.half),
    "matmul": lambda: product(dtypes.float),
    "softmax": lambda: data(8, 64).softmax(),
    "gelu": lambda: data(256).gelu(),
    "argmax": lambda: data(8, 64, dtype=dtypes.int).argmax(1),
}

FURTHER: Workloads = {
    "bfloat_matmul": lambda: product(dtypes.bfloat16),
    "byte_matmul": lambda: product(dtypes.int8),
    "convolution": lambda: data(1, 4, 10, 10).conv2d(data(4, 4, 3, 3), padding=1).relu(),
    "pooling": lambda: data(1, 4, 8, 8, dtype=dtypes.half).max_pool2d(),
    "layer_norm": lambda: data(8, 64, dtype=dtypes.half).layernorm(),
    "attention": lambda: (q := data(1, 2, 16, 16, dtype=dtypes.half)).scaled_dot_product_attention(
        q, q, is_causal=True
    ),
    "half_maths": lambda: data(256, dtype=dtypes.half).exp().sqrt().reciprocal().sin().trunc(),
    "bfloat_maths": lambda: data(256, dtype=dtypes.bfloat16).sigmoid().log(),
    "double_maths": lambda: data(64, dtype=dtypes.double).log().sin() ** 3,
    "fp8": lambda: (data(256, dtype=dtypes.fp8e4m3).float() * 2).cast(dtypes.fp8e5m2),
    "bits": lambda: (data(256).bitcast(dtypes.uint) >> 3 ^ 5) % 7,
    "long_division": lambda: data(64, dtype=dtypes.long) // 7 + data(64, dtype=dtypes.bool),
    "running_sum": lambda: data(100).cumsum(),
    "gather": lambda: data(32, 8)[data(4, dtype=dtypes.int)],
    "random": lambda: Tensor.randn(64),
    "sort": lambda: data(8).sort()[0],
}


def main() -> None:
    folder, arch = Path(sys.argv[1]), sys.argv[2]
    renderer = CUDARenderer(Target("CUDA", arch=arch))
    for name, workload in (QUICK | FURTHER if sys.argv[3:] else QUICK).items():
        kernels = [call.src[0] for call in workload().schedule_linear().src if call.src[0].op is Ops.SINK]
        for index, kernel in enumerate(kernels):
            parts = {part.op: part.arg for part in to_program(kernel, renderer).src}
            (folder / f"{name}_{index}.cu").write_text(parts[Ops.SOURCE])
            (folder / f"{name}_{index}.ptx").write_bytes(parts[Ops.BINARY].rstrip(b"\0"))


if __name__ == "__main__":
    main()
