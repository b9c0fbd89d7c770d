// Square, with a count
//
// Work-items come in whole groups, so 5 numbers in groups of 4 take 8 of them.
// Remove the test against count to see what the spare three would do.

kernel void square(global const float* numbers, global float* squares, uint count)
{
    size_t i = get_global_id(0);
    if (i < count)
        squares[i] = numbers[i] * numbers[i];
}
