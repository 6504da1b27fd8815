#include "absent.h" // expected-error {{'absent.h' file not found}}
#error nothing after a missing header is read
