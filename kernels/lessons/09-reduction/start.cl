kernel void sum(global const int* values, global int* sums,
                local int* scratch, uint n)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);

    scratch[me] = i < n ? values[i] : 0;

    // Fold scratch in half until one value is left.

    if (me == 0)
        sums[get_group_id(0)] = scratch[0];
}
