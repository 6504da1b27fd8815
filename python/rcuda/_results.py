"""What a compilation gives, read from the command's JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote


@dataclass(frozen=True)
class Parameter:
    """A kernel's parameter, and its place among the bytes that a launch passes."""

    name: str
    type_name: str
    offset: int
    size: int
    alignment: int


@dataclass(frozen=True)
class Kernel:
    """`name` is as the source spells it, and `symbol` is what the vendor's driver knows."""

    name: str
    symbol: str
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Diagnostic:
    """A message. Lines and columns count from 1, and are 0 where it has no place."""

    severity: Literal["error", "warning", "note"]
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    notes: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        return "\n".join([f"{place}{self.severity}: {self.message}", *map(str, self.notes)])


@dataclass(frozen=True)
class Compilation:
    """`output` is PTX, an AMD code object or SPIR-V. `lowered_names` has the symbol of each name expression."""

    output: bytes
    kernels: tuple[Kernel, ...]
    lowered_names: Mapping[str, str]
    warnings: tuple[Diagnostic, ...]


class CompileError(Exception):
    """The source or the options were refused."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def read_kernel(kernel: dict[str, Any]) -> Kernel:
    return Kernel(kernel["name"], kernel["symbol"], tuple(Parameter(**fields) for fields in kernel["parameters"]))


def read_sarif(printed: bytes) -> tuple[Diagnostic, ...]:
    try:
        results = json.loads(printed)["runs"][0]["results"]
    except ValueError:
        # A mistake in the flags is reported before they choose the format.
        message = printed.decode(errors="replace").strip().removeprefix("rcuda: error: ")
        return (Diagnostic("error", message),) if message else ()
    return tuple(_read_result(result) for result in results)


def _read_result(result: dict[str, Any]) -> Diagnostic:
    notes = tuple(Diagnostic("note", note["message"]["text"], *_place(note)) for note in result["relatedLocations"])
    return Diagnostic(result["level"], result["message"]["text"], *_place(next(iter(result["locations"]), {})), notes)


def _place(location: dict[str, Any]) -> tuple[str, int, int]:
    if (physical := location.get("physicalLocation")) is None:
        return "", 0, 0
    file = unquote(physical["artifactLocation"]["uri"].removeprefix("file://"))
    return file, physical["region"]["startLine"], physical["region"]["startColumn"]
