// Ray marcher
//
// The scene is a function: the distance from a point to the nearest surface.
// A ray can safely step that far, again and again, until it touches. Press
// Play, and change scene() while it runs.

float scene(float3 p, float3 orbit, float melt)
{
    float ball = fast_distance(p, (float3)(0, 1, 0)) - 0.8f;
    float moon = fast_distance(p, orbit) - 0.4f;
    float overlap = max(melt - fabs(ball - moon), 0.0f);
    return min(p.y, min(ball, moon) - overlap * overlap * (0.25f / melt));
}

// How far the ray goes; 20 or more if it meets nothing.
float march(float3 from, float3 way, float3 orbit, float melt)
{
    float gone = 0, gap = 1;
    for (int step = 0; step < 64 && gap > 0.002f && gone < 20; ++step)
        gone += gap = scene(from + gone * way, orbit, melt);
    return gone;
}

kernel void paint(global uchar4* picture, int frame, float melt, float sun_angle)
{
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), height = get_global_size(1);
    float3 orbit = (float3)(1.15f * cos(frame * 0.04f), 1.3f, -1.15f * sin(frame * 0.04f));
    float3 eye = (float3)(0, 1.7f, -3.4f), sky = (float3)(0.55f, 0.72f, 0.95f), colour = sky;
    float3 way = normalize((float3)(x - width / 2, height * 0.25f - y, height));

    float gone = march(eye, way, orbit, melt);
    if (gone < 20) {
        // A surface faces the way in which the distance grows fastest.
        float3 p = eye + gone * way, sun = normalize((float3)(cos(sun_angle), 1.2f, -sin(sun_angle)));
        float2 e = (float2)(0.002f, 0);
        float3 normal = normalize((float3)(scene(p + e.xyy, orbit, melt), scene(p + e.yxy, orbit, melt),
                                           scene(p + e.yyx, orbit, melt)) - scene(p, orbit, melt));
        float lit = max(dot(normal, sun), 0.0f) * (march(p + 0.02f * normal, sun, orbit, melt) >= 20);
        float shine = lit * pown(max(dot(normal, normalize(sun - way)), 0.0f), 60);
        float tile = (int)(floor(p.x) + floor(p.z)) & 1;
        float3 paint = p.y < 0.05f ? (float3)(0.55f + 0.3f * tile) : (float3)(0.9f, 0.2f, 0.05f);
        colour = mix(paint * (0.3f * sky + 0.8f * lit) + 0.5f * shine, sky, smoothstep(3, 16, gone));
    }
    picture[y * width + x] = convert_uchar4_sat((float4)(255 * sqrt(colour), 255));
}

// Two rays straight down from a height of 5: onto the ball, and onto the floor.
kernel void test(global float* depth)
{
    float3 from = (float3)(-3.0f * get_global_id(0), 5, 0);
    depth[get_global_id(0)] = march(from, (float3)(0, -1, 0), (float3)(9, 9, 9), 0.01f);
}
