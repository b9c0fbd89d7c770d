#include "faulty.inc"
#define AT(i) values[i].missing

kernel void faulty(global float* values)
{
    /* größe */ values[0] = unknown;
    if (values[1] = 2)
        AT(2) = 1;
}
