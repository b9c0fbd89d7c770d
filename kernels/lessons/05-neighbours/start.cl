kernel void blur(global const float* heat,
                 global float* smooth,
                 int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);

    float total = heat[y * width + x];
    // Add the four neighbours.

    smooth[y * width + x] = total / 5.0f;
}
