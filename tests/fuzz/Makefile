# For ./run. Each fuzzer is built from just the sources that it needs, since they must be compiled anew by Clang.
VPATH = $(addprefix $(root)/,tests/fuzz app/base app/data app/protocol app/runner)
CXX = clang++-14
CC = $(CXX)
sanitizers = -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
CXXFLAGS = -std=c++20 -w -O1 -gline-tables-only -MMD $(sanitizers) -D_GLIBCXX_ASSERTIONS -I$(root)/app \
           -DIMATH_HALF_NO_LOOKUP_TABLE -DKERNELPAD_VERSION='"0"' -DKERNELPAD_SOURCE_DIR='"$(root)"' \
           -DKERNELPAD_PROTOCOL_DIGEST='"0"' $(shell pkg-config --cflags Imath stb)
LDFLAGS = $(sanitizers)
LDLIBS = $(shell pkg-config --libs fmt libxxhash stb)

base = fuzzer.o failure.o text.o files.o temporary_folder.o descriptor.o process.o system.o
numbers = $(base) number.o scalar.o expression.o expression_parser.o
files = $(numbers) type.o elements.o parallel.o number_text.o data_file.o picture_file.o \
        npy_header.o npy_reader.o npy_writer.o table_dialect.o table_reader.o table_writer.o

build_log_fuzzer: build_log_fuzzer.o build_log.o $(base)
expression_fuzzer: expression_fuzzer.o $(numbers)
message_fuzzer: message_fuzzer.o channel.o encoding.o cbor_shape.o type.o $(numbers)
npy_fuzzer: npy_fuzzer.o $(files)
table_fuzzer: table_fuzzer.o $(files)

-include *.d
