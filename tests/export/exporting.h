#pragma once

#include "support/sandbox.h"

namespace kp {

/// Gives a test the column "language", with a row for each.
void addLanguageRows();

/// Exports k.cl or `file` to the folder "out", builds it with warnings as errors, and runs it. If the export or the
/// build fails, the answer has the exit code -1 and says why.
Answer exportAndRun(const Sandbox& sandbox, const QString& language, const std::string& file = "k.cl");
/// Builds and runs what is in "out".
Answer runExported(const Sandbox& sandbox, const QString& language);
/// The program in "out".
std::string exportedCode(const Sandbox& sandbox, const QString& language);

/// Runs the source, and adds each buffer's end to its setup as expected values, with these further keys. Buffers in
/// `skipped` are left alone.
void expectOwnResults(const Sandbox& sandbox, const std::string& file, const std::string& keys,
                      const Strings& skipped = {});

} // namespace kp

#define VERIFY_AS_EXPECTED(run)                                                                                        \
    do {                                                                                                               \
        const kp::Answer ran = (run);                                                                                  \
        QVERIFY2(ran.exitCode == 0 && ran.errors.empty() && ran.output.ends_with("The results are as expected.\n"),    \
                 (ran.errors + ran.output).c_str());                                                                   \
    } while (false)
