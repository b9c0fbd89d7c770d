kernel void advance(global const int* now, global int* next, int t)
{
    size_t i = get_global_id(0);
    next[i] = now[i] + t;
}
