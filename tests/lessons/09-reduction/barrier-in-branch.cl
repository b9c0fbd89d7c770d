// bug: barrier
kernel void sum(global const int* values, global int* sums,
                local int* scratch, uint n)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);

    scratch[me] = i < n ? values[i] : 0;

    size_t size = get_local_size(0);
    for (size_t busy = size / 2; busy > 0; busy /= 2) {
        if (me < busy) {
            barrier(CLK_LOCAL_MEM_FENCE);
            scratch[me] += scratch[me + busy];
        }
    }

    if (me == 0)
        sums[get_group_id(0)] = scratch[0];
}
