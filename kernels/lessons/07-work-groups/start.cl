kernel void correct(global const int* readings,
                    global const int* zeros,
                    global int* corrected)
{
    size_t i = get_global_id(0);

    // Use this group's zero, and turn its share round.
    corrected[i] = readings[i] - zeros[0];
}
