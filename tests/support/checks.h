#pragma once

#include "base/failure.h"
#include "base/text.h"
#include "support/suite.h"

#include <functional>

namespace kp {

/// The message of the Failure that `work` throws, or "no failure".
std::string refusalOf(const std::function<void()>& work);

} // namespace kp

/// QCOMPARE for anything that converts to std::string.
#define COMPARE_TEXT(actual, expected) QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string searchedText = std::string().append(text);                                                   \
        QVERIFY2(kp::containsText(searchedText, part), searchedText.c_str());                                          \
    } while (false)

#define VERIFY_REFUSED(statement, part) VERIFY_CONTAINS(kp::refusalOf([&] { statement; }), part)

/// Builds are slow on a busy machine, and these wait no longer than they must.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30000)
#define EVENTUALLY_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 30000)
#define EVENTUALLY_CONTAINS(text, part) QTRY_VERIFY2_WITH_TIMEOUT((text).contains(part), qPrintable(text), 30000)
