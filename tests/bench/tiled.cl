// A tiled matrix product. A group of BX × BY work-items makes a tile of (BX * TX) × (BY * TY) results, BK terms at a time.

kernel void product(global float* c, global const float* a, global const float* b, int n)
{
    local float tile_a[BY * TY][BK], tile_b[BK][BX * TX];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * BX * TX, top = get_group_id(1) * BY * TY;

    float sums[TY][TX] = {{0}};
    for (int start = 0; start < n; start += BK) {
        for (int i = y * BX + x; i < BY * TY * BK; i += BX * BY)
            tile_a[i / BK][i % BK] = a[(top + i / BK) * n + start + i % BK];
        for (int i = y * BX + x; i < BK * BX * TX; i += BX * BY)
            tile_b[i / (BX * TX)][i % (BX * TX)] = b[(start + i / (BX * TX)) * n + left + i % (BX * TX)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < BK; ++k)
            for (int j = 0; j < TY; ++j)
                for (int i = 0; i < TX; ++i)
                    sums[j][i] += tile_a[y + j * BY][k] * tile_b[k][x + i * BX];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int j = 0; j < TY; ++j)
        for (int i = 0; i < TX; ++i)
            c[(top + y + j * BY) * n + left + x + i * BX] = sums[j][i];
}
