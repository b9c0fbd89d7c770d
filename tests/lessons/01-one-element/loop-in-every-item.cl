// over limit: written 64 times, and 16 would do
kernel void convert(global const float* celsius,
                    global float* fahrenheit)
{
    for (size_t i = 0; i < get_global_size(0); ++i)
        fahrenheit[i] = celsius[i] * 9.0f / 5.0f + 32.0f;
}
