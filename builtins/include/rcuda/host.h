// What every header of host code brings in.
#pragma once
#pragma rcuda library host
#pragma rcuda library posix_types
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
