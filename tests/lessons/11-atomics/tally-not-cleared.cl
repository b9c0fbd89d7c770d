// bug: tally
kernel void histogram(global const uint* values,
                      global uint* counts,
                      local uint* tally, uint bins, uint n)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);

    if (i < n)
        atomic_inc(&tally[values[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    // Other groups add to the same counts.
    if (me < bins)
        atomic_add(&counts[me], tally[me]);
}
