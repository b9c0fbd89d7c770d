kernel void scan(global const int* values,
                 global int* totals, local int* scratch)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);

    scratch[me] = values[i];

    size_t size = get_local_size(0);
    for (size_t reach = 1; reach < size; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE); // All have written.
        int taken = me >= reach ? scratch[me - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // All have read.
        scratch[me] += taken;
    }

    totals[i] = scratch[me];
}
