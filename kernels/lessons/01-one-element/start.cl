kernel void convert(global const float* celsius,
                    global float* fahrenheit)
{
    // Every work-item does element 0. Give each its own.
    fahrenheit[0] = celsius[0];
}
