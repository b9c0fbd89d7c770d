#include "export/exporting.h"

#include "base/lists.h"

namespace kp {

void addLanguageRows() {
    QTest::addColumn<QString>("language");
    for (const char* language : {"c", "cpp", "python"})
        QTest::newRow(language) << language;
}

Answer runExported(const Sandbox& sandbox, const QString& language) {
    const std::string strict = " -Wall -Wextra -Wpedantic -Werror -o main -lOpenCL -lm || exit 99; ./main";
    const std::string command = language == "c"     ? "cc -std=c11 main.c" + strict
                                : language == "cpp" ? "c++ -std=c++17 main.cpp" + strict
                                                    : "/usr/bin/python3 main.py";
    Answer answer = sandbox.execute("/bin/sh", {"-c", "cd out && " + command});
    answer.exitCode = answer.exitCode == 99 ? -1 : answer.exitCode;
    return answer;
}

Answer exportAndRun(const Sandbox& sandbox, const QString& language, const std::string& file) {
    remove_all(sandbox.path("out"));
    const Answer exported = sandbox.kernelpad(fmt::format("export {} --to {} --out out", file, language.toStdString()));
    return exported.exitCode == 0 ? runExported(sandbox, language) : Answer{.errors = exported.said()};
}

std::string exportedCode(const Sandbox& sandbox, const QString& language) {
    return sandbox.read(language == "python" ? "out/main.py" : "out/main." + language.toStdString());
}

void expectOwnResults(const Sandbox& sandbox, const std::string& file, const std::string& keys,
                      const Strings& skipped) {
    const Answer first = sandbox.kernelpad("run " + file);
    if (first.exitCode != 0)
        refuse("{}", first.said());
    const std::string setupFile = Path(file).replace_extension(".run.toml");
    std::string setup = sandbox.read(setupFile);
    std::string command = "run " + file;
    for (const auto& buffer : first.lines.back().at("buffers").items()) {
        if (contains(skipped, buffer.key()))
            continue;
        command += fmt::format(" --save {0}={0}.own", buffer.key());
        setup += fmt::format("\n[expect.{0}]\nfile = \"{0}.own\"\n{1}\n", buffer.key(), keys);
    }
    sandbox.kernelpad(command);
    sandbox.write(setupFile, setup);
}

} // namespace kp
