kernel void histogram(global const uchar* in, global int* counts) {
    local int own[256];
    int l = get_local_id(0);
    own[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
        atomic_inc(&own[in[get_group_id(0) * 4096 + k * 256 + l]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[l], own[l]);
}
