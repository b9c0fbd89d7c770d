// A matrix product in four stages
//
// Each kernel makes one change to the one before it, and all give the same
// product. Compare their times under Steps, on more than one device if you can.

// 1. Neighbouring work-items are a whole row apart in a and in c.
kernel void strided(global const float* a, global const float* b, global float* c, int side)
{
    int y = get_global_id(0), x = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < side; ++k)
        sum += a[y * side + k] * b[k * side + x];
    c[y * side + x] = sum;
}

// 2. With x and y exchanged, neighbours read and write neighbouring floats.
kernel void coalesced(global const float* a, global const float* b, global float* c, int side)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < side; ++k)
        sum += a[y * side + k] * b[k * side + x];
    c[y * side + x] = sum;
}

// 3. A group fetches each tile once, and reads it TILE times from local memory.
kernel void tiled(global const float* a, global const float* b, global float* c, int side)
{
    local float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        tile_a[j][i] = a[y * side + start + i];
        tile_b[j][i] = b[(start + j) * side + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; ++k)
            sum += tile_a[j][k] * tile_b[k][i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[y * side + x] = sum;
}

// 4. A work-item makes four results, so each value of a that it reads is used four times.
kernel void fourfold(global const float* a, global const float* b, global float* c, int side)
{
    local float tile_a[TILE][TILE];
    local float4 tile_b[TILE][TILE];
    int x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
    float4 sum = 0;
    for (int start = 0; start < side; start += TILE) {
        tile_a[j][i] = a[y * side + start + i];
        tile_b[j][i] = vload4(x, b + (start + j) * side);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; ++k)
            sum += tile_a[j][k] * tile_b[k][i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    vstore4(sum, x, c + y * side);
}
