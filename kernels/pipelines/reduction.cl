// Reduction
//
// Each group adds up its share in local memory, halving the number of busy
// work-items at each turn. A second launch adds up the groups' sums.

kernel void sum(global const int* data, global int* sums, local int* scratch, uint n)
{
    size_t me = get_local_id(0);

    int total = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        total += data[i];
    scratch[me] = total;

    for (size_t busy = get_local_size(0) / 2; busy > 0; busy /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < busy)
            scratch[me] += scratch[me + busy];
    }
    if (me == 0)
        sums[get_group_id(0)] = scratch[0];
}
