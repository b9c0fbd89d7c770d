kernel void multiply(global const float* a,
                     global const float* b,
                     global float* c, uint n)
{
    size_t x = get_global_id(0), y = get_global_id(1);

    float total = 0.0f;
    for (size_t k = 0; k < n; ++k)
        total += a[y * n + k] * b[k * n + x];
    c[y * n + x] = total;
}
