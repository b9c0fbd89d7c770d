// Transpose, with and without local memory
//
// A plain transpose reads along rows but writes down columns, which is slow.
// The tiled one turns each tile in local memory, so both its reads and its
// writes go along rows. Compare their times under Steps, best on a GPU: a CPU's
// cache already does much of this.

kernel void plain(global const float* in, global float* out, int side)
{
    int x = get_global_id(0), y = get_global_id(1);
    out[x * side + y] = in[y * side + x];
}

kernel void tiled(global const float* in, global float* out, int side)
{
    // The spare column spreads a column of the tile over all banks of local memory.
    local float tile[TILE][TILE + 1];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

    tile[y][x] = in[(top + y) * side + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[(left + y) * side + top + x] = tile[x][y];
}
