// over limit: written 30 times, and 8 would do
kernel void histogram(global const uint* values,
                      global uint* counts,
                      local uint* tally, uint bins, uint n)
{
    size_t i = get_global_id(0);

    if (i < n)
        atomic_inc(&counts[values[i]]);
}
