"""A GPU compiler for CUDA C++, HIP, OpenCL C and C.

>>> result = compile('extern "C" __global__ void fill(int *out) { *out = N; }', arch="sm_90", defines={"N": 7})
>>> result.kernels[0].symbol
'fill'
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from ._results import Compilation, CompileError, Diagnostic, Kernel, Parameter, read_kernel, read_sarif

__all__ = [
    "Compilation",
    "CompileError",
    "Diagnostic",
    "Kernel",
    "Parameter",
    "command_path",
    "compile",
    "nvrtc_path",
]

_PACKAGE = Path(__file__).parent


def compile(
    source: str,
    *,
    arch: str | None = None,
    target: str | None = None,
    language: Literal["cu", "hip", "cl", "c"] = "cu",
    name: str = "<source>",
    headers: Mapping[str, str] | None = None,
    include_dirs: Iterable[str | os.PathLike[str]] = (),
    defines: Mapping[str, str | int | float] | None = None,
    name_expressions: Iterable[str] = (),
    flags: Iterable[str] = (),
) -> Compilation:
    """Compiles `source` to what the vendor's driver loads, or raises `CompileError`.

    `arch` is a processor such as "sm_90" or "gfx942", and `target` a triple such as "spirv64". `name` stands for the
    source in diagnostics. `headers` holds the text of each header by the name that includes it. Each of
    `name_expressions`, such as "fill<float>", is instantiated. `flags` are any others of the command.
    """
    if any(isinstance(items, str) for items in (include_dirs, name_expressions, flags)):
        raise TypeError("include_dirs, name_expressions and flags take a list of strings, not one string")
    with TemporaryDirectory(prefix="rcuda") as temporary:
        output, header_folder = Path(temporary, "output"), Path(temporary, "include")
        for header, text in (headers or {}).items():
            _write_header(header_folder, header, text)
        arguments = [
            f"--language={language}",
            *([f"--arch={arch}"] if arch else []),
            *([f"--target={target}"] if target else []),
            *(f"--include-path={os.fspath(folder)}" for folder in (header_folder, *include_dirs)),
            *(f"--define-macro={macro}={_spelt(value)}" for macro, value in (defines or {}).items()),
            *(f"--name-expression={expression}" for expression in name_expressions),
            *flags,
        ]
        command = [str(command_path()), "-fdiagnostics-format=sarif", "-kernel-info", *arguments, f"-o={output}", "-"]
        run = subprocess.run(command, input=_named(source, name), capture_output=True, check=False)
        diagnostics = read_sarif(run.stderr)
        if run.returncode != 0:
            raise CompileError(diagnostics or (Diagnostic("error", f"rcuda ended with status {run.returncode}"),))
        info = json.loads(_contents(output.with_suffix(".json")) or "{}")
        kernels = tuple(read_kernel(kernel) for kernel in info.get("kernels", ()))
        return Compilation(_contents(output), kernels, info.get("lowered_names", {}), diagnostics)


def command_path() -> Path:
    """The `rcuda` command that was installed with this package, or else the one on the PATH."""
    # pip keeps scripts in `bin` under the prefix, or with --target beside the package.
    prefixes = [_PACKAGE.parent, *(folder.parent for folder in _PACKAGE.parents if folder.name in ("lib", "lib64"))]
    folders = [*(str(prefix / "bin") for prefix in prefixes[:2]), *os.get_exec_path()]
    found = shutil.which("rcuda", path=os.pathsep.join(folders))
    if found is None:
        raise FileNotFoundError("the rcuda command is not installed")
    return Path(found)


def nvrtc_path() -> Path:
    """The library that stands in for NVIDIA's NVRTC."""
    return _PACKAGE / "libnvrtc.so.13"


def _spelt(value: str | float) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _named(text: str, name: str) -> bytes:
    """The text with `name` as its file's name, so that no temporary path reaches diagnostics or the output."""
    literal = "".join(f"\\{byte:03o}" for byte in name.encode(errors="surrogateescape"))
    return f'#line 1 "{literal}"\n'.encode() + text.removeprefix("\ufeff").encode(errors="surrogateescape")


def _write_header(folder: Path, name: str, text: str) -> None:
    if os.path.isabs(name) or ".." in Path(name).parts:
        raise ValueError(f"the header name {name!r} must be relative, with no '..'")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(_named(text, name))


def _contents(file: Path) -> bytes:
    """Flags such as -fsyntax-only leave no file."""
    return file.read_bytes() if file.exists() else b""
