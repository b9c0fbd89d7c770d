// Kernels as textbooks give them. inference_test runs each with no setup.

kernel void saxpy(global const float* x, global float* y, float a, int n) {
    int i = get_global_id(0);
    if (i < n) y[i] += a * x[i];
}

kernel void unguarded(global const int* a, global int* b) { b[get_global_id(0)] = a[get_global_id(0)]; }

kernel void strided(global const float* a, global float* b, uint length) {
    for (size_t i = get_global_id(0); i < length; i += get_global_size(0)) b[i] = a[length - 1 - i];
}

kernel void pairs(global const float* in, global float* out) {
    size_t i = get_global_id(0);
    out[i] = in[2 * i] + in[2 * i + 1];
}

kernel void vectors(global const float* in, global float* out) { vstore4(2 * vload4(get_global_id(0), in), get_global_id(0), out); }

kernel void gather(global const float* table, global const int* index, global float* out) {
    out[get_global_id(0)] = table[index[get_global_id(0)]];
}

kernel void matvec(global const float* m, global const float* v, global float* out, int rows, int cols) {
    int r = get_global_id(0);
    if (r >= rows) return;
    float sum = 0;
    for (int c = 0; c < cols; c++) sum += m[r * cols + c] * v[c];
    out[r] = sum;
}

kernel void gemm(const int M, const int N, const int K, global const float* A, global const float* B, global float* C) {
    int row = get_global_id(0), col = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < K; k++) sum += A[k * M + row] * B[col * K + k];
    C[col * M + row] = sum;
}

#define TS 8
kernel void tiled(int n, global const float* A, global const float* B, global float* C) {
    local float a[TS][TS], b[TS][TS];
    int r = get_local_id(0), c = get_local_id(1), row = TS * get_group_id(0) + r, col = TS * get_group_id(1) + c;
    float sum = 0;
    for (int t = 0; t < n / TS; t++) {
        a[c][r] = A[(TS * t + c) * n + row];
        b[c][r] = B[col * n + TS * t + r];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TS; k++) sum += a[k][r] * b[c][k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    C[col * n + row] = sum;
}

#define AT(x, y, w) ((y) * (w) + (x))
kernel void transpose(global const float* in, global float* out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) out[AT(y, x, height)] = in[AT(x, y, width)];
}

__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void transpose_tiled(global const float* in, global float* out, int width, int height) {
    local float tile[16][17];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = in[get_global_id(1) * width + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[(get_group_id(0) * 16 + y) * height + get_group_id(1) * 16 + x] = tile[x][y];
}

kernel void stencil(global const float* in, global float* out) {
    int i = get_global_id(0);
    out[i] = in[i - 1] + in[i] + in[i + 1];
}

kernel void jacobi(global const float* u, global float* next, int nx, int ny) {
    int x = get_global_id(0), y = get_global_id(1), i = y * nx + x;
    if (x > 0 && y > 0 && x < nx - 1 && y < ny - 1) next[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]) / 4;
}

kernel void laplace3d(global const float* u, global float* out, int nx, int ny, int nz) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2), i = (z * ny + y) * nx + x;
    if (z > 0 && z < nz - 1) out[i] = u[i - nx * ny] + u[i + nx * ny] - 2 * u[i];
}

kernel void reduce(global const float* in, global float* sums, local float* scratch) {
    size_t l = get_local_id(0);
    scratch[l] = in[get_global_id(0)];
    for (size_t s = get_local_size(0) / 2; s > 0; s >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < s) scratch[l] += scratch[l + s];
    }
    if (l == 0) sums[get_group_id(0)] = scratch[0];
}

kernel void reduce_fixed(global const int* in, global int* total, uint n) {
    local int part[64];
    uint l = get_local_id(0);
    part[l] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (uint s = 32; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < s) part[l] += part[l + s];
    }
    if (l == 0) atomic_add(total, part[0]);
}

kernel void histogram(global const uchar* data, global uint* counts, int n) {
    if (get_global_id(0) < n) atomic_inc(counts + data[get_global_id(0)]);
}

kernel void binned(global const float* data, global int* counts, int bins) { atomic_inc(&counts[(int)(data[get_global_id(0)] * bins)]); }

float clamped(global const float* image, int x, int y, int w, int h) { return image[clamp(y, 0, h - 1) * w + clamp(x, 0, w - 1)]; }
kernel void convolve(global const float* image, constant float* weights, global float* out, int w, int h, int radius) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) sum += *weights++ * clamped(image, p.x + dx, p.y + dy, w, h);
    out[p.y * w + p.x] = sum;
}

kernel void grey(global const uchar* rgb, global uchar* out, int width, int height) {
    int i = get_global_id(1) * width + get_global_id(0);
    out[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;
}

kernel void invert(read_only image2d_t in, write_only image2d_t out, sampler_t s) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(out, p, (uint4)(255) - read_imageui(in, s, p));
}

typedef struct { float4 position; float mass; } Body;
kernel void pull(global const Body* bodies, global float4* force, int count, float softening) {
    float4 sum = 0;
    for (int j = 0; j < count; j++) sum += (bodies[j].position - bodies[get_global_id(0)].position) * bodies[j].mass / softening;
    force[get_global_id(0)] = sum;
}
