// Two-pass blur on an image
//
// A 3 × 3 blur is one pass across and one pass down. The sampler repeats the
// edge's pixels, so the kernel needs no tests. To blur a picture of your own,
// drop it on "picture" in the table, and expect nothing of "blurred".

kernel void blur(read_only image2d_t from, write_only image2d_t to, sampler_t edges, int2 way)
{
    int2 here = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = read_imagef(from, edges, here - way)
               + read_imagef(from, edges, here) * 2
               + read_imagef(from, edges, here + way);
    write_imagef(to, here, sum / 4);
}
