kernel void convert(global const float* celsius,
                    global float* fahrenheit)
{
    size_t i = get_global_id(0);
    fahrenheit[i] = celsius[i] * 9.0f / 5.0f + 32.0f;
}
