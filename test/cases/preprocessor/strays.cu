// RUN: -fsyntax-only
int a @ 1; // expected-error {{stray '@'}}
const char *b = “text”; // expected-error {{U+201C}}
// expected-error@+1 {{missing terminating " character}}
const char *c = "open;
#define unused @ ` '
// expected-error@+1 {{no closing '*/'}}
/* never closed
