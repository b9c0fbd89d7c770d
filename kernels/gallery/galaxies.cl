// N-body: two galaxies
//
// Every star pulls on every other, so a step costs n² pulls and each work-item
// sums those on its own star. Press Play, and drag the picture to turn it.

// Two spinning discs. Star i + 1 mirrors star i, so the momentum starts at zero.
// A position's w is the star's colour.
kernel void start(global const float4* chance, global float4* position, global float3* velocity)
{
    int i = get_global_id(0);
    float4 dice = chance[i / 2];
    float radius = 0.6f * dice.x, angle = 2 * M_PI_F * dice.y;
    float3 out = (float3)(cos(angle), -0.2f * sin(angle), sin(angle));
    float3 along = (float3)(-sin(angle), -0.2f * cos(angle), cos(angle));
    float mirror = i % 2 ? -1 : 1;

    position[i] = (float4)(mirror * ((float3)(0.9f, 0.04f * dice.z, 0) + radius * out), mirror * (1 - 0.6f * dice.x));
    velocity[i] = mirror * ((float3)(0, 0, 0.25f) + along * radius * rsqrt(radius * radius + 0.05f) * 0.9f);
}

kernel void pull(global const float4* position, global float3* velocity, float dt, float softening)
{
    int me = get_global_id(0), n = get_global_size(0);
    float3 here = position[me].xyz, sum = 0;
    for (int other = 0; other < n; ++other) {
        // Softening keeps close stars from flinging each other away.
        float3 way = position[other].xyz - here;
        float near = rsqrt(dot(way, way) + softening * softening);
        sum += way * near * near * near;
    }
    velocity[me] += dt * sum / n;
}

// A kernel of its own, since no star may move while others still read its place.
kernel void drift(global float4* position, global const float3* velocity, float dt)
{
    position[get_global_id(0)].xyz += dt * velocity[get_global_id(0)];
}

kernel void weigh(global const float3* velocity, global float3* momentum, int side)
{
    float3 sum = 0;
    for (int i = 0; i < side * side; ++i)
        sum += velocity[i];
    *momentum = sum / (side * side);
}
