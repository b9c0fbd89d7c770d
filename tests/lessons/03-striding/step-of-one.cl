// bug: race
kernel void square(global int* values, uint n)
{
    for (size_t i = get_global_id(0); i < n; ++i)
        values[i] *= values[i];
}
