kernel void blur(global const float* heat,
                 global float* smooth,
                 int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);

    float total = heat[y * width + x];
    total += heat[y * width + max(x - 1, 0)];
    total += heat[y * width + min(x + 1, width - 1)];
    total += heat[max(y - 1, 0) * width + x];
    total += heat[min(y + 1, height - 1) * width + x];

    smooth[y * width + x] = total / 5.0f;
}
