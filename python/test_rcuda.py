"""The Python package, as its users meet it. It tests whichever `rcuda` Python finds."""

import unittest

import rcuda

SOURCE = """#include "lib/scale.h"
template <class T> __global__ void scale(char tag, T *x) { x[threadIdx.x] *= FACTOR; }
"""
HEADERS = {"lib/scale.h": "#define FACTOR (2 * BASE)"}


class Compile(unittest.TestCase):
    def test_each_kind_of_target(self) -> None:
        targets = [("sm_90", None, b"//"), ("gfx942", None, b"\x7fELF"), (None, "spirv64", b"\x03\x02\x23\x07")]
        for arch, target, start in targets:
            with self.subTest(arch or target):
                result = rcuda.compile(
                    SOURCE,
                    arch=arch,
                    target=target,
                    headers=HEADERS,
                    defines={"BASE": 3},
                    name_expressions=["scale<int>"],
                )
                self.assertTrue(result.output.startswith(start))
                self.assertEqual(result.lowered_names, {"scale<int>": "_Z5scaleIiEvcPT_"})
                self.assertIn(b"_Z5scaleIiEvcPT_", result.output)
                self.assertEqual(result.kernels[0].parameters[1], rcuda.Parameter("x", "int *", 8, 8, 8))

    def test_an_error_has_its_place_and_notes(self) -> None:
        with self.assertRaises(rcuda.CompileError) as raised:
            rcuda.compile(SOURCE, name='é "k".cu', headers=HEADERS, name_expressions=["scale<int>"])
        [error] = raised.exception.diagnostics
        self.assertEqual((error.file, error.line, error.column), ('é "k".cu', 2, 78))
        self.assertIn("lib/scale.h:1:21: note: expanded from macro 'FACTOR'", str(raised.exception))

    def test_text_that_is_not_utf8_is_accepted(self) -> None:
        latin = b"gr\xf6\xdfe".decode(errors="surrogateescape")
        result = rcuda.compile(f"\ufeff// {latin}\r\n__global__ void k() {{}}", name=f"{latin}.cu")
        self.assertEqual(result.kernels[0].name, "k")

    def test_warnings_are_returned(self) -> None:
        self.assertEqual(
            rcuda.compile("#warning careful").warnings, (rcuda.Diagnostic("warning", "careful", "<source>", 1, 2),)
        )

    def test_bad_options_are_refused(self) -> None:
        with self.assertRaisesRegex(rcuda.CompileError, "^error: unknown processor 'sm_1'"):
            rcuda.compile("", arch="sm_1")
        with self.assertRaises(ValueError):
            rcuda.compile("", headers={"../outside.h": ""})
        with self.assertRaises(TypeError):
            rcuda.compile("", flags="-O0")


if __name__ == "__main__":
    unittest.main()
