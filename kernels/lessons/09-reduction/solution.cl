kernel void sum(global const int* values, global int* sums,
                local int* scratch, uint n)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);

    scratch[me] = i < n ? values[i] : 0;

    size_t size = get_local_size(0);
    for (size_t busy = size / 2; busy > 0; busy /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < busy)
            scratch[me] += scratch[me + busy];
    }

    // Work-item 0 made the last sum, so it need not wait.
    if (me == 0)
        sums[get_group_id(0)] = scratch[0];
}
