#define CHECK(call) if ((call) != 0) return

__global__ void assigns(int *p, int x) {
  if (x = 1) ++*p;             // expected-warning {{this condition assigns; write '=='}}
  while (x |= *p) ++p;         // expected-warning {{write '!='}}
  for (; x = *p; ++p) {}       // expected-warning {{this condition assigns}}
  do ++p; while (x = *p);      // expected-warning {{this condition assigns}}
  if (int y = 2; x = y) ++*p;  // expected-warning {{this condition assigns}}
}

__global__ void means_it(int *p, int x) {
  if ((x = *p)) ++*p;
  if (int y = *p) *p += y;
  while (x -= 2) ++p;
  switch (x = *p) { case 0: ++*p; }
  CHECK(x = *p);
}
