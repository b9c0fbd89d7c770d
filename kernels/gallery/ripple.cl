// Rippling mesh
//
// Each work-item places one point of a square sheet, at a height that depends
// on the time and on its distance from the middle. Press Play, drag the
// picture to turn it, and move the sliders.

kernel void ripple(global float3* points, int frame, float waves, float height)
{
    int column = get_global_id(0), row = get_global_id(1), side = get_global_size(0);
    float2 place = (float2)(column, row) * 2 / (side - 1) - 1;

    float radius = length(place);
    float lift = height * cos(waves * radius - frame * 0.08f) * exp(-radius);
    points[row * side + column] = (float3)(place.x, lift, place.y);
}
