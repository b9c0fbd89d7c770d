// Reaction and diffusion
//
// Two chemicals spread through a dish, and y feeds on x (the Gray-Scott model).
// Press Play, draw in the dish, and move the sliders a little: small changes
// turn coral into spots, worms or waves.

kernel void react(global const float2* dish, global float2* next, float feed, float kill, int pen_x, int pen_y)
{
    int x = get_global_id(0), width = get_global_size(0);
    int y = get_global_id(1), height = get_global_size(1);

    // The rim lets nothing through: a missing neighbour counts as the cell itself.
    float2 here = dish[y * width + x];
    float2 around = dish[y * width + max(x - 1, 0)] + dish[y * width + min(x + 1, width - 1)]
                  + dish[max(y - 1, 0) * width + x] + dish[min(y + 1, height - 1) * width + x];

    float eaten = here.x * here.y * here.y;
    here += (float2)(0.2f, 0.1f) * (around - 4 * here)
          + (float2)(feed * (1 - here.x) - eaten, eaten - (feed + kill) * here.y);

    // Traces too small for a normal float would slow a CPU down badly.
    if (here.y < 1e-20f)
        here.y = 0;
    bool under_pen = abs(x - pen_x) + abs(y - pen_y) < 4;
    next[y * width + x] = under_pen ? (float2)(0.3f, 0.4f) : here;
}
