kernel void square(global int* values, uint n)
{
    size_t stride = get_global_size(0);
    for (size_t i = get_global_id(0); i < n; i += stride)
        values[i] *= values[i];
}
