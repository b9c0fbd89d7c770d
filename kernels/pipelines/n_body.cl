// N-body step, with structs
//
// Gravity pulls each body towards all the others. The table has a column for
// each field; rest the pointer on a heading to see offsets and padding.

typedef struct {
    float3 position;
    float3 velocity;
    float mass;
} Body;

typedef struct {
    float dt;
    float gravity;
} World;

kernel void advance(global const Body* bodies, global Body* next, World world)
{
    size_t me = get_global_id(0);
    Body body = bodies[me];

    float3 pull = 0;
    for (size_t other = 0; other < get_global_size(0); ++other) {
        float3 way = bodies[other].position - body.position;
        float far = length(way);
        if (other != me)
            pull += way * bodies[other].mass / (far * far * far);
    }
    body.velocity += world.dt * world.gravity * pull;
    body.position += world.dt * body.velocity;
    next[me] = body;
}
