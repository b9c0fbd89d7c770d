// Prefix sum
//
// After pass t, each element holds the sum of the 2^(t+1) elements that end
// with it. The two buffers swap after each pass, so "sums" is always the newer.
// Press F10 to go through it pass by pass.

kernel void add_earlier(global const int* sums, global int* next, uint distance)
{
    size_t i = get_global_id(0);
    next[i] = sums[i] + (i >= distance ? sums[i - distance] : 0);
}
