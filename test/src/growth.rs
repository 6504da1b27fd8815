//! Long, flat programs of any size, whose cost must grow no faster than they do.

/// One way in which a program can be long. Each has a kernel `k0` that takes a pointer to `int`.
pub struct Shape {
    pub name: &'static str,
    /// A size that must be ordinary.
    pub count: usize,
    pub source: fn(usize) -> String,
}

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn kernel(before: String, body: String) -> String {
    format!("{before}\nextern \"C\" __global__ void k0(int *p) {{\n{body}\n}}\n")
}

fn table(count: usize) -> String {
    format!("const int table[] = {{{}}};", repeat(count, |i| format!("{},", i * 7919 % 65521)))
}

pub const SHAPES: [Shape; 19] = [
    Shape {
        name: "kernels",
        count: 5000,
        source: |count| {
            repeat(count, |i| format!("extern \"C\" __global__ void k{i}(int *p) {{ p[threadIdx.x] += {i}; }}\n"))
        },
    },
    Shape {
        name: "statements",
        count: 50_000,
        source: |count| {
            let steps = repeat(count, |i| format!("x = (x >> {}) ^ (x * {});\n", i % 7 + 1, 2 * i + 3));
            kernel(String::new(), format!("unsigned x = *p;\n{steps}*p = x;"))
        },
    },
    Shape {
        name: "variables",
        count: 50_000,
        source: |count| {
            let far = |i: usize| i - i * 7919 % 1009 % (i + 1);
            let steps = repeat(count, |i| format!("float v{} = v{i} * v{} + {i};\n", i + 1, far(i)));
            kernel(String::new(), format!("float v0 = p[threadIdx.x];\n{steps}*p = v{count};"))
        },
    },
    Shape {
        name: "stores",
        count: 20_000,
        source: |count| kernel(String::new(), repeat(count, |i| format!("p[{i}] = p[{}] + {i};\n", i * 7 % 1000))),
    },
    Shape {
        name: "updates",
        count: 50_000,
        source: |count| kernel(String::new(), repeat(count, |i| format!("p[threadIdx.x + {}] += {i};\n", i % 16))),
    },
    Shape {
        name: "updates at variable places",
        count: 1000,
        source: |count| {
            kernel(String::new(), format!("int t = *p;\n{}", repeat(count, |i| format!("p[(t + {i}) & 63] += {i};\n"))))
        },
    },
    Shape {
        name: "updates of a local array",
        count: 1000,
        source: |count| {
            let updates = repeat(count, |i| format!("a[(t + {i}) & 15] ^= a[{}] + {i};\n", i % 16));
            kernel(String::new(), format!("int a[16] = {{*p}}, t = threadIdx.x;\n{updates}*p = a[t & 15];"))
        },
    },
    Shape {
        name: "atomic operations",
        count: 10_000,
        source: |count| kernel(String::new(), repeat(count, |i| format!("atomicAdd(p + {i}, {i});\n"))),
    },
    Shape {
        name: "calls of sinf",
        count: 2000,
        source: |count| {
            let calls = repeat(count, |i| format!("x = sinf(x + {i});\n"));
            kernel(String::new(), format!("float x = p[threadIdx.x];\n{calls}*p = x;"))
        },
    },
    Shape {
        name: "terms of a sum",
        count: 100_000,
        source: |count| kernel(String::new(), format!("*p = {}0;", repeat(count, |i| format!("p[{}] + ", i % 1000)))),
    },
    Shape {
        name: "table entries",
        count: 1_000_000,
        source: |count| kernel(format!("__device__ {}", table(count)), "*p = table[*p];".into()),
    },
    Shape {
        name: "entries of a local table",
        count: 1_000_000,
        source: |count| kernel(String::new(), table(count) + "*p = table[*p];"),
    },
    Shape {
        name: "branches of else if",
        count: 5000,
        source: |count| {
            let branches = repeat(count, |i| format!("if (p[{}] < {i}) p[{i}] = {};\nelse ", i % 5, i * 3));
            kernel(String::new(), branches + "*p = -1;")
        },
    },
    Shape {
        name: "branches out of a loop",
        count: 5000,
        source: |count| {
            let exits = repeat(count, |i| format!("x = x * 3 + {i};\nif (x == p[{i}]) break;\n"));
            kernel(
                String::new(),
                format!("int x = p[threadIdx.x];\nfor (int i = 0; i < *p; i++) {{\n{exits}}}\n*p = x;"),
            )
        },
    },
    Shape {
        name: "values of else if",
        count: 5000,
        source: |count| {
            let branches = repeat(count, |i| format!("if (x < {i}.5f) v = {};\nelse ", i * 7 % 1001));
            kernel(String::new(), format!("float x = p[threadIdx.x];\nint v;\n{branches}v = -1;\n*p = v;"))
        },
    },
    Shape {
        name: "cases of a switch",
        count: 10_000,
        source: |count| {
            let cases = repeat(count, |i| format!("case {}: p[{i}] += {i}; break;\n", i * 3));
            kernel(String::new(), format!("switch (*p) {{\n{cases}}}"))
        },
    },
    Shape {
        name: "loops",
        count: 2000,
        source: |count| {
            kernel(String::new(), repeat(count, |i| format!("for (int i = 0; i < p[{i}]; i++) p[i] += {i};\n")))
        },
    },
    Shape {
        name: "template instances",
        count: 10_000,
        source: |count| {
            let template =
                "template <int n> struct Step { static __device__ int apply(int x) { return x * n + (x >> 3); } };";
            let calls = repeat(count, |i| format!("x = Step<{i}>::apply(x);\n"));
            kernel(template.into(), format!("int x = *p;\n{calls}*p = x;"))
        },
    },
    Shape {
        name: "functions",
        count: 10_000,
        source: |count| {
            let functions = repeat(count, |i| format!("__device__ void f{i}(int *p) {{ if (p[{i}]) p[1] += {i}; }}\n"));
            kernel(functions, repeat(count, |i| format!("f{i}(p);\n")))
        },
    },
];
