kernel void histogram(global const uint* values,
                      global uint* counts,
                      local uint* tally, uint bins, uint n)
{
    size_t i = get_global_id(0);

    // This loses counts.
    if (i < n)
        counts[values[i]] += 1;
}
