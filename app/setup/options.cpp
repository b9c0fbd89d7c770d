#include "setup/options.h"

#include "base/failure.h"
#include "base/lists.h"

#include <array>

namespace kp {
namespace {

/// Double quotes group words, as in a shell, and \" is a quote itself.
Strings splitQuoted(std::string_view text) {
    Strings words(1);
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with("\\\""))
            words.back().push_back(text[++at]);
        else if (text[at] == '"')
            quoted = !quoted;
        else if (isSpace(text[at]) && !quoted)
            words.emplace_back();
        else
            words.back().push_back(text[at]);
    }
    if (quoted)
        refuse("The build options have a quote that is not closed.");
    std::erase(words, "");
    return words;
}

bool isSafe(const std::string& word) {
    const auto plain = [](char c) { return isWordCharacter(c) || containsText("-=.,+", {&c, 1}); };
    return contains(std::array{"-w", "-Werror", "-g"}, word) || ((word.starts_with("-cl-") || word.starts_with("-U")) &&
                                                                 word.size() > 2 && std::ranges::all_of(word, plain));
}

/// The inside of a string literal, as an argument for a macro that makes it one again: drivers drop double quotes.
std::string takeString(std::string_view& rest) {
    std::string inside;
    for (; !rest.empty() && rest[0] != '"'; rest.remove_prefix(1)) {
        if (rest.size() > 1 && rest[0] == '\\') {
            rest.remove_prefix(1);
            inside += rest[0] == '"' || rest[0] == '\'' || rest[0] == '\\' ? fmt::format("\\{:03o}", int{rest[0]})
                                                                           : std::string{'\\', rest[0]};
        } else if (isWordCharacter(rest[0]) || rest[0] == '.' || rest[0] == '-' ||
                   (rest[0] == '/' && !inside.ends_with('/'))) {
            inside += rest[0];
        } else {
            inside += fmt::format("\\{:03o}", static_cast<unsigned char>(rest[0]));
        }
    }
    rest.remove_prefix(!rest.empty());
    return inside;
}

} // namespace

void addDefine(Strings& words, std::string_view name, std::string_view value) {
    const std::string stringMacro = "-Dkernelpad_string(text)=#text";
    const auto isNamePart = [](char c) { return isWordCharacter(c) || containsText("(),.", {&c, 1}); };
    if (!isIdentifier(name.substr(0, name.find('('))) || !std::ranges::all_of(name, isNamePart))
        refuse("{} is not a macro's name.", inQuotes(name));

    std::string word = fmt::format("-D{}=", name);
    const std::string escaped = replaced(replaced(trimmed(value), "' '", "'\\040'"), "'\"'", "'\\042'");
    for (std::string_view rest = escaped; !rest.empty();) {
        const char c = rest[0];
        rest.remove_prefix(1);
        if (c == '"') {
            word += "/**/kernelpad_string(" + takeString(rest) + ")";
            if (!contains(words, stringMacro))
                words.push_back(stringMacro);
        } else if (!isSpace(c)) {
            word += c;
        } else if (!word.ends_with('/')) { // To the preprocessor a comment is a space.
            word += "/**/";
        }
    }
    words.push_back(word);
}

BuildOptions parseOptions(std::string_view typed, bool allowAny) {
    BuildOptions options;
    const Strings words = splitQuoted(typed);
    for (auto next = words.begin(); next != words.end(); ++next) {
        std::string word = *next;
        if (contains(std::array{"-D", "-U", "-I"}, word)) {
            if (++next == words.end())
                refuse("The build option {} needs a value.", word);
            word += *next;
        }
        if (word.starts_with("-I")) {
            options.includeFolders.push_back(word.substr(2));
        } else if (word.starts_with("-D")) {
            const std::size_t equals = word.find('=');
            addDefine(options.words, word.substr(0, equals).substr(2),
                      equals == std::string::npos ? "1" : word.substr(equals + 1));
        } else if (allowAny || isSafe(word)) {
            options.words.push_back(word);
        } else {
            throw Failure(
                Status::Invalid,
                fmt::format(
                    "The build option {} needs your leave, because some options make a compiler overwrite files. "
                    "Only -D, -U, -I, -cl-*, -w, -Werror and -g pass without it.",
                    inQuotes(word)),
                {}, {{"Allow these options", Fix::AllowOptions{}}});
        }
    }
    return options;
}

} // namespace kp
