#include "support/suite.h"

#include <cstdio>

int main(int count, char** arguments) {
    const auto chosen = kp::suites().find(count > 1 ? arguments[1] : "");
    if (chosen == kp::suites().end()) {
        std::puts("Name a suite, and then any arguments for Qt Test:");
        for (const auto& [name, run] : kp::suites())
            std::puts(name.c_str());
        return 2;
    }
    arguments[1] = arguments[0];
    return chosen->second(count - 1, arguments + 1);
}
