// RUN: -E -P
#define str(x) #x
#define größe 1
#define R wrong
#define PRI "d"
1: größe gr\u00f6\u00dfe 1'000 0x1p-3 1e+R "%"PRI a$b
// CHECK: 1: 1 1 1'000 0x1p-3 1e+R "%""d" a$b
%:define digraph(a) a %:%: a %:a
2: digraph(x) v<::y> <::>
// CHECK-NEXT: 2: xx "x" v< ::y> <: :>
3: str(R"-(a"\)-") R"(joined\
 // not a comment)"
// CHECK-NEXT: 3: "R\"-(a\"\\)-\"" R"(joined\
// CHECK-NEXT: // not a comment)"
4: gr\
öße // a comment \
goes on
// CHECK-NEXT: 4: 1
// CHECK-NOT: goes
