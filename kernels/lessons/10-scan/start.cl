kernel void scan(global const int* values,
                 global int* totals, local int* scratch)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);

    scratch[me] = values[i];

    // Take in the element 1, 2, 4, ... places to the left.

    totals[i] = scratch[me];
}
