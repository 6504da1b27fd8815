// ptxas refuses a generic pointer into constant memory beside a parameter that points there, so printf makes none.
// RUN:
// RUN: -O0
kernel void show(constant int *numbers) { printf("%s %d\n", "first", *numbers); }
// BUFFER: numbers = i32[4]
// LAUNCH: show<<<1, 1>>>(numbers)
// EXPECT: printed "first 4\n"
