// Coalesced against strided
//
// Both kernels double the same table; compare their times under Steps. Memory
// comes in lines of many floats. When neighbouring work-items take
// neighbouring floats, one line serves them all; otherwise each fetches a line
// for one float.

kernel void coalesced(global const float* in, global float* out, int side)
{
    int i = get_global_id(1) * side + get_global_id(0);
    out[i] = 2 * in[i];
}

kernel void strided(global const float* in, global float* out, int side)
{
    int i = get_global_id(0) * side + get_global_id(1);
    out[i] = 2 * in[i];
}
