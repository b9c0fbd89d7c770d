// Count in host memory
//
// The flag USE_HOST_PTR makes the device write into the host's own memory.
// Try each device in the toolbar, or all at once:
//     kernelpad run count.cl --device all

kernel void count(global int* numbers)
{
    int i = get_global_id(0);
    numbers[i] = i + 1;
}
