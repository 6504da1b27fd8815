int dispatch(void *next) {
  void *const steps[] = {&&done}; // expected-error {{the address of a label is not supported}}
  goto *next;                     // expected-error {{computed 'goto' is not supported}}
done:
  return next && && steps; // expected-error {{expected an expression}}
}
