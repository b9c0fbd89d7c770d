// Mandelbrot set
//
// Each work-item colours one pixel, by how soon z = z² + c runs away. Drag the
// picture and turn the wheel to travel: that changes middle_x, middle_y and
// width. Near a width of 0.00001 the pixels turn to blocks, as float runs out
// of digits.

// How many steps z stays within 16 of zero, and where it then is.
int escape(float2 c, int limit, float2* z)
{
    int steps = 0;
    for (*z = 0; steps < limit && dot(*z, *z) <= 256; ++steps)
        *z = (float2)(z->x * z->x - z->y * z->y, 2 * z->x * z->y) + c;
    return steps;
}

kernel void paint(global uchar4* picture, float middle_x, float middle_y, float width, int limit)
{
    int x = get_global_id(0), y = get_global_id(1);
    float2 size = (float2)(get_global_size(0), get_global_size(1));
    float2 c = (float2)(middle_x, middle_y) + ((float2)(x, y) + 0.5f - size / 2) * width / size.x;

    float2 z;
    int steps = escape(c, limit, &z);
    float3 colour = 0;
    if (steps < limit) {
        // How far z overshot gives a fraction of a step, which smooths the bands.
        float depth = sqrt(max(steps + 1 - log2(log2(length(z))), 0.0f));
        colour = 0.5f + 0.5f * cos(0.9f * depth + (float3)(1.7f, 2.4f, 3.1f));
    }
    picture[y * get_global_size(0) + x] = convert_uchar4_sat((float4)(255 * colour, 255));
}

// Tries escape() on points whose answers can be worked out by hand.
kernel void test(global const float2* points, global int* steps, int limit)
{
    float2 z;
    steps[get_global_id(0)] = escape(points[get_global_id(0)], limit, &z);
}
