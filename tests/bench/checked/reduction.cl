kernel void reduction(global const float* in, global float* sums) {
    local float part[256];
    int l = get_local_id(0);
    part[l] = in[get_global_id(0)];
    for (int reach = 128; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < reach)
            part[l] += part[l + reach];
    }
    if (l == 0)
        sums[get_group_id(0)] = part[0];
}
