// Histogram
//
// Each group counts in local memory, where atomics are cheap, and then adds
// its counts to the global ones. One lone work-item gives the right answer.

kernel void histogram(global const uchar* data, global uint* counts, uint n)
{
    local uint own[BINS];
    for (size_t bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&own[data[i] * BINS / 256]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (size_t bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        atomic_add(&counts[bin], own[bin]);
}

kernel void count_alone(global const uchar* data, global uint* gold, uint n)
{
    for (uint i = 0; i < n; ++i)
        gold[data[i] * BINS / 256] += 1;
}
