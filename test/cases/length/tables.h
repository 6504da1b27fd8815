// Lists of 4 to 1024 entries, of which the one at index i is F(i + n).
#define T4(F, n) F(n), F(n + 1), F(n + 2), F(n + 3)
#define T16(F, n) T4(F, n), T4(F, n + 4), T4(F, n + 8), T4(F, n + 12)
#define T64(F, n) T16(F, n), T16(F, n + 16), T16(F, n + 32), T16(F, n + 48)
#define T256(F, n) T64(F, n), T64(F, n + 64), T64(F, n + 128), T64(F, n + 192)
#define T1024(F, n) T256(F, n), T256(F, n + 256), T256(F, n + 512), T256(F, n + 768)
#define SQUARE(i) (i) * (i)
