// A C file may declare a library function itself, and keeps its own functions of other library names.
// BUFFER: data = f64[9, 0]
// LAUNCH: root<<<1, 1>>>(data)
// EXPECT: data = [3, 10]
// EXPECT: printed "3\n"
static double cbrt(double x) { return x + 7; }
int printf(const char *, ...);
double sqrt(double);

__attribute__((device_kernel)) void root(double *data) {
  data[0] = sqrt(data[0]);
  data[1] = cbrt(data[0]);
  printf("%d\n", (int)data[0]);
}
