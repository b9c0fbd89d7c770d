// The twin of product.cl, for compute-sanitizer. It prints the milliseconds of its second launch.
#include <cstdio>
#include <cstdlib>

constexpr int T = 16;

__global__ void product(const float* a, const float* b, float* c, int n) {
    __shared__ float ta[T][T], tb[T][T];
    int lx = threadIdx.x, ly = threadIdx.y, x = blockIdx.x * T + lx, y = blockIdx.y * T + ly;
    float sum = 0;
    for (int t = 0; t < n; t += T) {
        ta[ly][lx] = a[y * n + t + lx];
        tb[ly][lx] = b[(t + ly) * n + x];
        __syncthreads();
        for (int k = 0; k < T; ++k)
            sum += ta[ly][k] * tb[k][lx];
        __syncthreads();
    }
    c[y * n + x] = sum;
}

int main(int, char** arguments) {
    const int n = std::atoi(arguments[1]);
    float* matrices[3];
    for (float*& matrix : matrices) {
        cudaMalloc(&matrix, sizeof(float) * n * n);
        cudaMemset(matrix, 0, sizeof(float) * n * n);
    }
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    product<<<1, dim3(T, T)>>>(matrices[0], matrices[1], matrices[2], T);
    cudaEventRecord(start);
    product<<<dim3(n / T, n / T), dim3(T, T)>>>(matrices[0], matrices[1], matrices[2], n);
    cudaEventRecord(end);
    float milliseconds = 0;
    if (cudaEventSynchronize(end) != cudaSuccess || cudaEventElapsedTime(&milliseconds, start, end) != cudaSuccess)
        return 1;
    std::printf("milliseconds %f\n", milliseconds);
}
