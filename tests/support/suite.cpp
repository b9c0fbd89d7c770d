#include "support/suite.h"

#include "base/files.h"

namespace kp {

std::map<std::string, SuiteMain>& suites() {
    static std::map<std::string, SuiteMain> all;
    return all;
}

bool addSuite(const char* file, SuiteMain run) noexcept {
    return suites().emplace(Path(file).stem(), run).second;
}

} // namespace kp
