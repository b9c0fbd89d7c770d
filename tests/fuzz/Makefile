# For ./run. Each fuzzer is built from just the sources that it needs, since they must be compiled anew by Clang.
VPATH = $(addprefix $(root)/,tests/fuzz app/base app/data app/data/expressions app/data/files app/data/files/tables \
                             app/protocol/wire app/runner/building)
objects_of = $(notdir $(patsubst %.cpp,%.o,$(wildcard $(root)/app/$(1)/*.cpp)))
CXX = clang++-14
CC = $(CXX)
sanitizers = -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
CXXFLAGS = -std=c++20 -w -O1 -gline-tables-only -MMD $(sanitizers) -D_GLIBCXX_ASSERTIONS -I$(root)/app \
           -DIMATH_HALF_NO_LOOKUP_TABLE -DKERNELPAD_VERSION='"0"' -DKERNELPAD_SOURCE_DIR='"$(root)"' \
           -DKERNELPAD_PROTOCOL_DIGEST='"0"' $(shell pkg-config --cflags Imath)
LDFLAGS = $(sanitizers)
LDLIBS = $(shell pkg-config --libs fmt libxxhash)

base = fuzzer.o $(call objects_of,base)
numbers = $(base) number.o scalar.o $(call objects_of,data/expressions)
files = $(numbers) type.o elements.o number_text.o $(call objects_of,data/files) $(call objects_of,data/files/tables)

build_log_fuzzer: build_log_fuzzer.o build_log.o $(base)
expression_fuzzer: expression_fuzzer.o $(numbers)
message_fuzzer: message_fuzzer.o $(call objects_of,protocol/wire) type.o $(numbers)
npy_fuzzer: npy_fuzzer.o $(files)
table_fuzzer: table_fuzzer.o $(files)

-include *.d
