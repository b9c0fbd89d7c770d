#include "export/host_dialect.h"

namespace kp {
namespace {

constexpr std::string_view sharedHelpers =
#include "shared.c.inc"
    ;
constexpr std::string_view cHelpers =
#include "helpers.c.inc"
    ;
constexpr std::string_view cppHelpers =
#include "helpers.cpp.inc"
    ;
constexpr std::string_view pythonHelpers =
#include "helpers.py.inc"
    ;
constexpr std::string_view cReserved =
#include "reserved-c.inc"
    ;
constexpr std::string_view pythonReserved =
#include "reserved-python.inc"
    ;

constexpr HostDialect c{
    .language = HostLanguage::C,
    .id = "c",
    .title = "C",
    .fileName = "main.c",
    .command = "cc -O2 main.c -lOpenCL -lm -o main && ./main",
    .helpers = {sharedHelpers, cHelpers},
    .reserved = cReserved,

    .file = R"(// An OpenCL host program, exported from Kernelpad. In this folder:
//
//     $1

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
$2
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

$3

int main(void) {
$4}
)",
    .start = R"(cl_device_id device = choose_device();
cl_int status;
cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
check(status, "clCreateContext");
cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
check(status, "clCreateCommandQueue");
cl_program program = build_program(context, device, $1, $2);)",
    .finish = "CHECK(clFinish(queue));",
    .judge = "bool as_expected = true;",
    .verdict = R"(puts(as_expected ? "The results are as expected." : "The results are not as expected.");)",
    .success = "return $1 ? EXIT_SUCCESS : EXIT_FAILURE;",
    .giveUp = R"(fail("Stopped:", $1);)",

    .constant = "const $2 $1 = $3;",
    .assignment = "$1 = $2;",
    .cast = "($1)$2",
    .loop = "for (int64_t $1 = 0; $1 < $2; ++$1)",
    .condition = "if ($1)",
    .leave = "break;",

    .zeros = "$2* $1 = allocate($3, sizeof($2));",
    .listed = "$2 $1[] = {$3};",
    .text = "$2* $1 = allocate($3, sizeof($2));\nmemcpy($1, $4, $5);",
    .loaded = "$2* $1 = read_array($4, $3, sizeof($2));",
    .release = "free($1);",

    .flag = "CL_MEM_$1",
    .buffer = "cl_mem $1 = create_buffer(context, $2, $3, $4, sizeof($5));",
    .image = "cl_mem $1 = create_image(context, $2, $3, (cl_image_format){CL_$4, CL_$5}, CL_MEM_OBJECT_IMAGE$6D, "
             "(size_t[]){$8});",
    .releaseBuffer = "CHECK(clReleaseMemObject($1));",
    .sampler = "cl_sampler $1 = clCreateSampler(context, $2, CL_ADDRESS_$3, CL_FILTER_$4, &status);\n"
               "check(status, \"clCreateSampler\");",
    .releaseSampler = "CHECK(clReleaseSampler($1));",
    .kernel = "cl_kernel $1 = create_kernel(program, $2);",
    .releaseKernel = "CHECK(clReleaseKernel($1));",
    .releaseDevice =
        "CHECK(clReleaseProgram(program));\nCHECK(clReleaseCommandQueue(queue));\nCHECK(clReleaseContext(context));",

    .setArgument = "CHECK(clSetKernelArg($1, $2, $3));$4",
    .objectArgument = "sizeof $1, &$1",
    .nullArgument = "sizeof(cl_mem), NULL",
    .localArgument = "$1 * sizeof($2), NULL",
    .scalarArgument = "sizeof($1), &($1){$2}",
    .valueArgument = "sizeof($1), &($1)$2",
    .sizes = "(size_t[]){$1}",
    .noSizes = "NULL",
    .launch = "CHECK(clEnqueueNDRangeKernel(queue, $1, $2, $3, $4, $5, 0, NULL, NULL));",
    .swap = "swap(&$1, &$2);",

    .readBuffer = "$2* $1 = read_buffer(queue, $3, $4, sizeof($2));",
    .readImage = "$2* $1 = read_image(queue, $3, (size_t[]){$4}, sizeof($2));",
    .reader = R"(static $2 $1(cl_command_queue queue, cl_mem buffer, size_t index) {
    $2 value;
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0, NULL, NULL));
    return value;
})",
    .printer = R"(static void $1(const char* name, const $2* values, int64_t count) {
    printf("%s:", name);
    for (int64_t i = 0; i < count && i < SHOWN; ++i)
        printf(" $3", $4);
    puts(count > SHOWN ? " ..." : "");
})",
    .print = "$1($2, $3, $4);",
    .printText = "print_text($1, $2, $3);",
    .match = "as_expected &= $1($2, $3, $4, $5$6);",
    .tolerance = ", (Tolerance){.ulp = $1, .rtol = $2, .atol = $3}",
};

constexpr HostDialect cpp{
    .language = HostLanguage::Cpp,
    .id = "cpp",
    .title = "C++",
    .fileName = "main.cpp",
    .command = "c++ -std=c++17 -O2 main.cpp -lOpenCL -o main && ./main",
    .helpers = {sharedHelpers, cppHelpers},
    .reserved = cReserved,

    .file = R"(// An OpenCL host program, exported from Kernelpad. In this folder:
//
//     $1

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
$2
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

$3

int main() try {
$4} catch (const cl::Error& error) {
    fprintf(stderr, "OpenCL error %d in %s\n", error.err(), error.what());
    return EXIT_FAILURE;
} catch (const std::exception& error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
)",
    .start = R"(const cl::Device device = choose_device();
const cl::Context context(device);
const cl::CommandQueue queue(context, device);
const cl::Program program = build_program(context, $1, $2);)",
    .finish = "queue.finish();",
    .judge = c.judge,
    .verdict = c.verdict,
    .success = c.success,
    .giveUp = "throw std::runtime_error($1);",

    .constant = c.constant,
    .assignment = c.assignment,
    .cast = "static_cast<$1>($2)",
    .loop = c.loop,
    .condition = c.condition,
    .leave = c.leave,

    .zeros = "std::vector<$2> $1($3);",
    .listed = "std::vector<$2> $1 = {$3};",
    .text = "std::vector<$2> $1($3);\nmemcpy($1.data(), $4, $5);",
    .loaded = "auto $1 = read_array<$2>($4, $3);",

    .flag = c.flag,
    .buffer = "cl::Buffer $1 = create_buffer(context, $2, $3);",
    .image = "cl::Image$6D $1(context, $2, cl::ImageFormat(CL_$4, CL_$5), $7, $9$3.data());",
    .sampler = "const cl::Sampler $1(context, $2, CL_ADDRESS_$3, CL_FILTER_$4);",
    .kernel = "cl::Kernel $1(program, $2);",

    .setArgument = "$1.setArg($2, $3);$4",
    .objectArgument = "$1",
    .nullArgument = "sizeof(cl_mem), nullptr",
    .localArgument = "cl::Local($1 * sizeof($2))",
    .scalarArgument = "static_cast<$1>($2)",
    .valueArgument = "$1$2",
    .sizes = "cl::NDRange($1)",
    .noSizes = "cl::NullRange",
    .launch = "queue.enqueueNDRangeKernel($1, $3, $4, $5);",
    .swap = "std::swap($1, $2);",

    .readBuffer = "auto $1 = read_buffer<$2>(queue, $3, $4);",
    .readImage = "auto $1 = read_image<$2>(queue, $3, $4);",
    .reader = R"(static $2 $1(const cl::CommandQueue& queue, const cl::Buffer& buffer, size_t index) {
    $2 value;
    queue.enqueueReadBuffer(buffer, CL_TRUE, index * sizeof value, sizeof value, &value);
    return value;
})",
    .printer = R"(static void $1(const char* name, const std::vector<$2>& values) {
    const int64_t count = values.size();
    printf("%s:", name);
    for (int64_t i = 0; i < count && i < SHOWN; ++i)
        printf(" $3", $4);
    puts(count > SHOWN ? " ..." : "");
})",
    .print = "$1($2, $3);",
    .printText = "print_text($1, $2);",
    .match = "as_expected &= $1($2, $3, $4$6);",
    .tolerance = ", Tolerance{$1, $2, $3}",
};

constexpr HostDialect python{
    .language = HostLanguage::Python,
    .id = "python",
    .title = "Python",
    .fileName = "main.py",
    .command = "python3 main.py",
    .helpers = {pythonHelpers},
    .reserved = pythonReserved,

    .file = R"("""An OpenCL host program, exported from Kernelpad. In this folder:

    $1
"""
import sys

import numpy as np
import pyopencl as cl
from pyopencl import mem_flags as mf


$3


def main():
$4

if __name__ == "__main__":
    # Infinities and NaN are values like any other here.
    with np.errstate(all="ignore"):
        sys.exit(main())
)",
    .start = R"(context = cl.Context([choose_device()])
queue = cl.CommandQueue(context)
program = build_program(context, $1, $2))",
    .finish = "queue.finish()",
    .judge = "as_expected = True",
    .verdict = R"(print("The results are as expected." if as_expected else "The results are not as expected."))",
    .success = "return 0 if $1 else 1",
    .giveUp = "sys.exit($1)",

    .constant = "$1 = $3",
    .assignment = "$1 = $2",
    .cast = "$1($2)",
    .loop = "for $1 in range($2)",
    .condition = "if $1",
    .leave = "break",

    .zeros = "$1 = np.zeros($3, $2)",
    .listed = "$1 = np.array([$3], $2)",
    .text = "$1 = np.frombuffer($4, $2).copy()",
    .loaded = "$1 = read_array($4, $3, $2)",

    .flag = "mf.$1",
    .buffer = "$1 = cl.Buffer(context, $2, hostbuf=$3)",
    .image = "$1 = create_image(context, $2, cl.ImageFormat(cl.channel_order.$4, cl.channel_type.$5), $7, hostbuf=$3)",
    .sampler = "$1 = cl.Sampler(context, $2, cl.addressing_mode.$3, cl.filter_mode.$4)",
    .kernel = "$1 = cl.Kernel(program, $2)",

    .objectArgument = "$1",
    .nullArgument = "None",
    .localArgument = "cl.LocalMemory($1 * $3)",
    .scalarArgument = "$1($2)",
    .valueArgument = "np.array($2, $1)",
    .sizes = "($1)",
    .noSizes = "None",
    .launch = "$1(queue, $4, $5$6)",
    .swap = "$1, $2 = $2, $1",

    .readBuffer = "$1 = read_buffer(queue, $3, $4, $2)",
    .readImage = "$1 = read_image(queue, $3, ($4), $2)",
    .reader = R"(def $1(queue, buffer, index):
    values = np.empty(1, $2)
    cl.enqueue_copy(queue, values, buffer, src_offset=index * values.nbytes)
    return values[0])",
    .printer = R"(def $1(name, values):
    shown = ["$3" % $4 for value in values[:SHOWN]]
    print(f"{name}:", " ".join(shown) + (" ..." if len(values) > SHOWN else "")))",
    .print = "$1($2, $3)",
    .printText = "print_text($1, $2)",
    .match = "as_expected &= $1($2, $3, $4$6)",
    .tolerance = ", ulp=$1, rtol=$2, atol=$3",
};

} // namespace

const std::array<HostDialect, 3>& hostDialects() {
    static constexpr std::array all{c, cpp, python};
    return all;
}

} // namespace kp
