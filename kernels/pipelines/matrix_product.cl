// Tiled matrix product
//
// The tiled kernel copies a tile of each matrix into local memory, where the
// whole group uses it. The plain kernel gives the values that it must match.

kernel void plain(global const float* a, global const float* b, global float* c, int n)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; ++k)
        sum += a[y * n + k] * b[k * n + x];
    c[y * n + x] = sum;
}

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void tiled(global const float* a, global const float* b, global float* c, int n)
{
    local float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int x = get_global_id(0), y = get_global_id(1);
    int column = get_local_id(0), row = get_local_id(1);

    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        tile_a[row][column] = a[y * n + start + column];
        tile_b[row][column] = b[(start + row) * n + x];
        barrier(CLK_LOCAL_MEM_FENCE); // The tiles are whole.
        for (int k = 0; k < TILE; ++k)
            sum += tile_a[row][k] * tile_b[k][column];
        barrier(CLK_LOCAL_MEM_FENCE); // Nobody needs them any more.
    }
    c[y * n + x] = sum;
}
