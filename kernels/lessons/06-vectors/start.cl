kernel void fade(global const float4* pixels,
                 global float4* faded, float amount)
{
    size_t i = get_global_id(0);
    float4 pixel = pixels[i];

    // Work out the grey, and move the colours towards it.

    faded[i] = pixel;
}
