#pragma once

#include <cstddef>
#include <type_traits>

// Helps the compiler turn loops over buffers into vector code. The answers are the same on every processor.

namespace kp {

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto withAvx2(Work work) {
    return work();
}
#endif

/// Calls `work`, compiled with all that it calls for AVX2 if the processor has that. It should capture by value, as a
/// store to bytes may alias any reference.
template <class Work>
auto vectorised(const Work& work) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return withAvx2(work);
#endif
    return work();
}

/// Calls `work(stride)`, for values of T that lie `stride` bytes apart. With no gaps, the stride is a constant.
template <class T, class Work>
auto withStride(std::size_t stride, const Work& work) {
    return stride == sizeof(T) ? work(std::integral_constant<std::size_t, sizeof(T)>()) : work(stride);
}

/// Both of the above.
template <class T, class Work>
auto vectorised(std::size_t stride, const Work& work) {
    return withStride<T>(stride, [&](auto step) { return vectorised([work, step] { return work(step); }); });
}

} // namespace kp
