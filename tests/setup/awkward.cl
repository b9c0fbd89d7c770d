// Kernels whose sizes are not where a textbook would put them. inference_test checks each with no setup.

kernel void vector_size(global const float* in, global float* out, uint2 size) {
    uint x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    out[y * size.x + x] = in[y * size.x + x];
}

int cell(int3 p, int4 grid) { return (p.z * grid.s1 + p.y) * grid.s0 + p.x; }
kernel void vector_guard(global const float* in, global float* out, int4 grid) {
    int3 p = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
    if (any(p >= grid.xyz)) return;
    out[cell(p, grid)] = in[cell(min(p + (int3)(0, 0, 1), grid.xyz - 1), grid)];
}

typedef struct { float gain; int dims[2]; int pitch; } Frame;
kernel void struct_size(global const float* in, global float* out, Frame f) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < f.dims[0] && y < f.dims[1]) out[y * f.pitch + x] = f.gain * in[y * f.dims[0] + x];
}

kernel void struct_pointer(global const float* in, global float* out, constant Frame* f) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < f->dims[0] && y < f->dims[1]) out[y * f->pitch + x] = f->gain * in[y * f->dims[0] + x];
}

kernel void last_row(global const float* in, global float* out, int across, int down) {
    int x = get_global_id(0), y = get_global_id(1), i = y * across + x;
    if (x == 0 || y == 0 || x == across - 1 || y == down - 1) return;
    out[i] = in[i - across] + in[i + across] + in[i - 1] + in[i + 1];
}

#define COLUMNS 40
kernel void fixed_rows(global const float* in, global float* out) {
    int i = get_global_id(1) * COLUMNS + get_global_id(0);
    out[i] = 2 * in[i];
}

kernel void reversed(global const int* in, global int* out) { out[COLUMNS - 1 - get_global_id(0)] = in[get_global_id(0)]; }

kernel void flat_ids(global const float* in, global float* out, int w, int h) {
    int x = get_global_id(0) % w, y = get_global_id(0) / w;
    if (y < h) out[x * h + y] = in[y * w + x];
}

kernel void total_count(global float* out, int width, int n) {
    int i = get_global_id(1) * width + get_global_id(0);
    if (i < n) out[i] = i;
}

kernel void below_pivot(global const float* a, global float* out, int k, int n) {
    int i = get_global_id(0);
    if (i > k && i < n) out[i] = a[i * n + k] / a[k * n + k];
}

kernel void halo(global const float* in, global float* out, int n) {
    local float tile[32 + 4];
    int l = get_local_id(0), i = get_global_id(0);
    tile[l + 2] = in[i];
    if (l < 2) {
        tile[l] = in[max(i - 2, 0)];
        tile[l + 34] = in[min(i + 32, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[l] + tile[l + 4];
}

kernel void apron(global const float* in, global float* out, local float* tile, int w, int h, int radius) {
    int2 group = (int2)(get_local_size(0), get_local_size(1)), side = group + 2 * radius;
    int2 l = (int2)(get_local_id(0), get_local_id(1)), p = (int2)(get_global_id(0), get_global_id(1));
    for (int i = l.y * group.x + l.x; i < side.x * side.y; i += group.x * group.y) {
        int2 q = clamp(p - l - radius + (int2)(i % side.x, i / side.x), (int2)(0), (int2)(w - 1, h - 1));
        tile[i] = in[q.y * w + q.x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[p.y * w + p.x] = tile[l.y * side.x + l.x] + tile[(l.y + 2 * radius) * side.x + l.x + 2 * radius];
}

kernel void row_groups(global const float* in, global float* out, local float* row, int width) {
    int l = get_local_id(0), i = get_global_id(1) * width + get_global_id(0);
    row[l] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = row[get_local_size(0) - 1 - l];
}

kernel void one_group(global float* out, local float* copy) {
    int l = get_local_id(0);
    copy[l] = out[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = copy[get_local_size(0) - 1 - l];
}

kernel void scan(global const int* in, global int* out, local int* sums, int count) {
    int l = get_local_id(0);
    vstore2(vload2(l, in), l, sums);
    for (int gap = 1; gap < count; gap *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int last = l / gap * 2 * gap + gap - 1;
        if (last + gap < count) sums[last + 1 + l % gap] += sums[last];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = sums[count - 1 - l];
}

kernel void one_item(global const float* in, global float* out, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += in[i];
    *out = sum;
}

kernel void sparse(global const int* rows, global const int* columns, global const float* values,
                   global const float* x, global float* out, int n) {
    int r = get_global_id(0);
    if (r >= n) return;
    float sum = 0;
    for (int j = rows[r]; j < rows[r + 1]; j++) sum += values[j] * x[columns[j]];
    out[r] = sum;
}

kernel void scatter(global const int* to, global const float* in, global float* out) { out[to[get_global_id(0)]] = in[get_global_id(0)]; }

kernel void compact(global const float* in, global float* out, global int* count, float limit) {
    if (in[get_global_id(0)] > limit) out[atomic_inc(count)] = in[get_global_id(0)];
}

kernel void rescale(global const float* in, global float* out, float minValue, float maxValue) {
    out[get_global_id(0)] = (in[get_global_id(0)] - minValue) / (maxValue - minValue);
}

kernel void enlarge(read_only image2d_t in, write_only image2d_t out) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, 2 * p + 1, read_imagef(in, p));
}

void locate(int2* p, int* i, int w) {
    p->x = get_global_id(0);
    p->y = get_global_id(1);
    *i = p->y * w + p->x;
}
constant int steps[4] = {0, 1, 2, 5};
kernel void through_pointers(global const float* in, global float* out, int w) {
    int2 p;
    int i;
    locate(&p, &i, w);
    switch (w % 2) {
    case 0: out[i] = in[i + steps[3] * w]; break;
    default: out[i] = 1;
    }
}
