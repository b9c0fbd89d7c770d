kernel void ring_sum(global const int* values,
                     global int* sums, local int* ring)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);
    size_t size = get_local_size(0);
    size_t left = (me + size - 1) % size;
    size_t right = (me + 1) % size;

    // Share the values through ring instead.
    global const int* share = values + (i - me);
    sums[i] = share[left] + share[me] + share[right];
}
