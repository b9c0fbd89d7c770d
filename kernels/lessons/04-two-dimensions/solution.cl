kernel void transpose(global const int* table,
                      global int* turned,
                      uint width, uint height)
{
    size_t x = get_global_id(0);
    size_t y = get_global_id(1);

    if (x < width && y < height)
        turned[x * height + y] = table[y * width + x];
}
