// RUN[C]: -x c
// RUN[C]: -x cl
// RUN: -x cu -default-device
#ifndef __OPENCL_C_VERSION__
#include <stdbool.h>
#endif
typedef enum { RED, GREEN = 4, BLUE, LAST = BLUE } Colour;

int both(bool b) { switch (b) { case true: return 1; case false: return 2; } }
int compared(int x) { switch (x < 3) { case 0 ... 1: return 1; } }
int all(Colour c) { switch (c) { case RED: return 1; case GREEN: case BLUE: return 2; } }

int one(bool b) { switch (b) { case true: return 1; } }                     // expected-warning {{can end without}}
int leaves(bool b) { switch (b) { case true: return 1; case false: break; } } // expected-warning {{can end without}}
int number(int x) { switch (x) { case 0: return 1; case 1: return 2; } }    // expected-warning {{can end without}}
#ifndef __cplusplus
int some(Colour c) { switch (c) { case RED: return 1; case BLUE: return 2; } } // C-warning {{can end without}}
#endif
