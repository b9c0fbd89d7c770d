// Heat on a plate
//
// Each cell moves towards the mean of its four neighbours. The offset and the
// global size leave out the rim, which stays cold.

kernel void diffuse(global const float* heat, global float* next, int side, float rate)
{
    int i = get_global_id(1) * side + get_global_id(0);
    float around = heat[i - 1] + heat[i + 1] + heat[i - side] + heat[i + side];
    next[i] = heat[i] + rate * (around - 4 * heat[i]);
}
