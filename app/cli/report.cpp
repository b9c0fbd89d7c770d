#include "cli/report.h"

#include "base/files.h"

#include <cstdio>

namespace kp {
namespace {

Json jsonOf(const Message& message) {
    Json json{{"severity", nameOf(message.severity)}, {"text", message.text}};
    if (!message.where.file.empty())
        json["file"] = message.where.file;
    if (message.where.line > 0)
        json["line"] = message.where.line;
    if (message.where.column > 0)
        json["column"] = message.where.column;
    if (message.related.line > 0)
        json["related"] = {{"file", message.related.file}, {"line", message.related.line}};
    return json;
}

std::string textOf(const Message& message) {
    std::string text;
    if (const Location& where = message.where; where.line > 0) {
        const std::string near = Path(where.file).lexically_relative(resolvedPath("."));
        text = fmt::format("{}:{}:{} ", near.empty() || near.starts_with("../..") ? where.file : near, where.line,
                           where.column > 0 ? fmt::format("{}:", where.column) : "");
    }
    text += fmt::format("{}: {}", nameOf(message.severity), message.text);
    for (const Fix& fix : message.fixes)
        if (fix.as<Fix::AllowOptions>())
            text += " If you trust them, add --allow-options.";
        else if (const auto* define = fix.as<Fix::Define>())
            text += fmt::format(" (if it is a macro, add --define {}=VALUE)", define->name);
        else if (fix.as<Fix::Check>())
            text += " 'kernelpad check' can find the line.";
    return text + "\n";
}

std::string whyOutputFailed;

void write(std::FILE* stream, const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
    if (stream == stdout && std::ferror(stream) && whyOutputFailed.empty())
        whyOutputFailed = lastSystemError();
}

} // namespace

void Report::add(const Failure& failure) {
    status = std::max(status, failure.status);
    messages.push_back(failure.message);
}

void Report::print(bool asJson) const {
    if (!asJson) {
        for (const Message& message : messages)
            write(stderr, textOf(message));
        return write(stdout, text);
    }
    Json line{{"status", nameOf(status)}, {"messages", Json::array()}};
    for (const Message& message : messages)
        line["messages"].push_back(jsonOf(message));
    line.update(fields);
    write(stdout, line.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

int finishOutput(int exitCode) {
    write(stdout, ""); // Help goes out by another way.
    if (whyOutputFailed.empty())
        return exitCode;
    write(stderr, fmt::format("error: Cannot write to standard output: {}.\n", whyOutputFailed));
    return std::max(exitCode, exitCodeOf(Status::Invalid));
}

} // namespace kp
