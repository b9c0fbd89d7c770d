// Double 1001 floats
//
// The kernel runs once for each work-item, and each work-item takes one
// element. Edit a cell of "in" in the table, then press Ctrl+Enter.

kernel void twice(global const float* in, global float* out)
{
    size_t i = get_global_id(0);
    out[i] = 2 * in[i];
}
