// wrong values: fahrenheit
kernel void convert(global const float* celsius,
                    global float* fahrenheit)
{
    size_t i = get_global_id(0);
    fahrenheit[i] = 9 / 5 * celsius[i] + 32.0f;
}
