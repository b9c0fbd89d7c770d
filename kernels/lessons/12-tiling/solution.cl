kernel void multiply(global const float* a,
                     global const float* b,
                     global float* c, uint n)
{
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    size_t x = get_global_id(0), y = get_global_id(1);
    size_t column = get_local_id(0), row = get_local_id(1);

    float total = 0.0f;
    for (size_t start = 0; start < n; start += TILE) {
        a_tile[row][column] = a[y * n + start + column];
        b_tile[row][column] = b[(start + row) * n + x];
        barrier(CLK_LOCAL_MEM_FENCE);

        for (size_t k = 0; k < TILE; ++k)
            total += a_tile[row][k] * b_tile[k][column];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[y * n + x] = total;
}
