kernel void fade(global const float4* pixels,
                 global float4* faded, float amount)
{
    size_t i = get_global_id(0);
    float4 pixel = pixels[i];

    float grey = dot(pixel.xyz, (float3)(0.3f, 0.6f, 0.1f));
    pixel.xyz += (grey - pixel.xyz) * amount;

    faded[i] = pixel;
}
