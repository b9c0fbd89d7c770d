kernel void square(global int* values, uint n)
{
    // This reaches only the first few elements.
    size_t i = get_global_id(0);
    if (i < n)
        values[i] *= values[i];
}
