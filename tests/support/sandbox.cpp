#include "support/sandbox.h"

#include "base/process.h"

#include <QProcess>

namespace kp {

std::string Answer::at(const std::string& pointer) const {
    const nlohmann::json::json_pointer place(pointer);
    return !lines.empty() && lines.back().contains(place) ? lines.back().at(place).dump() : "missing in: " + said();
}

std::string Answer::said() const {
    if (lines.empty())
        return "no answer\n" + errors;
    std::string text = lines.back().at("status").get<std::string>() + "\n";
    for (const nlohmann::json& message : lines.back().at("messages"))
        text += fmt::format("{}:{}: {}\n", message.value("severity", ""), message.value("line", 0),
                            message.value("text", ""));
    return text;
}

Sandbox::Sandbox() : m_path(m_folder.path() / "my kernels é") {
    create_directory(m_path);
}

Path Sandbox::write(const std::string& name, std::string_view bytes) const {
    create_directories(path(name).parent_path());
    writeFile(path(name), bytes);
    return path(name);
}

std::string Sandbox::read(const std::string& name) const {
    const InputFile file(path(name));
    return file.read(0, file.size());
}

Answer Sandbox::execute(const std::string& program, const Strings& arguments, const Strings& environment) const {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const std::string& setting : environment)
        variables.insert(QString::fromStdString(setting).section('=', 0, 0),
                         QString::fromStdString(setting).section('=', 1));
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    QProcess process;
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(QString::fromStdString(m_path));
    process.start(QString::fromStdString(program), words);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit && process.error() == QProcess::UnknownError
                ? process.exitCode()
                : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

Answer Sandbox::kernelpad(const std::string& arguments, const Strings& environment) const {
    Answer answer = execute(programFolder() / "kernelpad", splitWords(arguments + " --json"), environment);
    for (std::string_view rest = answer.output; !rest.empty();)
        answer.lines.push_back(nlohmann::json::parse(takeLine(rest)));
    return answer;
}

Answer Sandbox::run(std::string_view source, std::string_view setup, const std::string& options) const {
    write("k.cl", source);
    if (setup.empty())
        remove(path("k.run.toml"));
    else
        write("k.run.toml", setup);
    return kernelpad("run k.cl " + options);
}

} // namespace kp
