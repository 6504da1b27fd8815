// A jump may leave a statement expression, but none may enter one.
int leaves(int n) {
  return n + ({ if (n) goto out; 3; });
out:
  return 1;
}

int forward(int n) {
  if (n) goto in;
  return n * 2 + ({ in:; 3; }); // expected-error {{statement expression}}
}

int backward(int n) {
  n = n * 2 + ({ in:; 3; }); // expected-error {{statement expression}}
  if (n < 9) goto in;
  return n;
}

int by_case(int n) {
  switch (n) {
  case 0: return n * 2 + ({ case 1:; 3; }); // expected-error {{statement expression}}
  }
  return 0;
}
