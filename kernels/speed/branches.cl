// Divergent against uniform branches
//
// A GPU runs neighbouring work-items in step. When they choose different
// branches it runs every branch in turn, with most of them idle. Here one kernel
// does the same amount of work twice: first neighbours choose differently, then
// 64 in a row choose alike. Compare the times under Steps; a CPU hardly cares.

#define AGAIN(change) for (int k = 0; k < ROUNDS; ++k) change

kernel void work(global uint* out, int run)
{
    uint v = get_global_id(0) % 1024;
    switch (get_global_id(0) / run % 4) {
    case 0: AGAIN(v = (v * v + 1) % 65521); break;
    case 1: AGAIN(v = (v * 75 + 74) % 65537); break;
    case 2: AGAIN(v = (v * (v + 3)) % 32749); break;
    case 3: AGAIN(v = (v ^ v >> 3) * 5 % 65519); break;
    }
    out[get_global_id(0)] = v;
}

// Each work-item's value depends only on its branch and its id % 1024, so where
// both launches chose the same branch they must agree.
kernel void compare(global const uint* divergent, global const uint* uniform, global int* disagreements)
{
    size_t i = get_global_id(0);
    if (i % 4 == i / 64 % 4 && divergent[i] != uniform[i])
        atomic_inc(disagreements);
}
