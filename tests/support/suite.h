#pragma once

#include <QCoreApplication>
#include <QTest>

#include <map>

namespace kp {

using SuiteMain = int (*)(int count, char** arguments);

/// By the name of the file that holds each, such as "table_test".
std::map<std::string, SuiteMain>& suites();
bool addSuite(const char* file, SuiteMain run) noexcept;

template <class Suite, class Application>
int runSuite(int count, char** arguments) {
    QTest::Internal::callInitMain<Suite>();
    const Application application(count, arguments);
    QCoreApplication::setAttribute(Qt::AA_Use96Dpi);
    Suite suite;
    return QTest::qExec(&suite, count, arguments);
}

} // namespace kp

#define SUITE_IN(Application, Suite) const bool has##Suite = kp::addSuite(__FILE__, kp::runSuite<Suite, Application>);
/// Ends a file of tests. One program holds all the suites of a folder.
#define SUITE(Suite) SUITE_IN(QCoreApplication, Suite)
#define WINDOW_SUITE(Suite) SUITE_IN(QApplication, Suite)
