kernel void correct(global const int* readings,
                    global const int* zeros,
                    global int* corrected)
{
    size_t group = get_group_id(0);
    size_t size = get_local_size(0);
    size_t me = get_local_id(0);

    size_t first = group * size;
    corrected[first + size - 1 - me] =
        readings[first + me] - zeros[group];
}
