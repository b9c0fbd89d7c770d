// Edge filter
//
// Sobel's filter measures how fast the brightness changes across and down.
// Choose "Beside picture input" to see both. To filter a photograph of your
// own, drop it on "picture" in the table.

kernel void sobel(global const float* picture, global float* edges, int width, int height, float gain)
{
    int x = get_global_id(0), y = get_global_id(1), i = y * width + x;

    // A pixel on the rim lacks some of its eight neighbours.
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        edges[i] = 0;
        return;
    }
    global const float *above = picture + i - width, *level = picture + i, *below = picture + i + width;
    float across = above[1] + 2 * level[1] + below[1] - above[-1] - 2 * level[-1] - below[-1];
    float down = below[-1] + 2 * below[0] + below[1] - above[-1] - 2 * above[0] - above[1];
    edges[i] = gain * (fabs(across) + fabs(down));
}
