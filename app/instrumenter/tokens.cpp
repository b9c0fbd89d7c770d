#include "instrumenter/tokens.h"

#include "base/files.h"
#include "base/text.h"
#include "language/dialect.h"

namespace kp {

using clang::SourceLocation;

class Tokens::Directives : public clang::PPCallbacks {
public:
    explicit Directives(Tokens& tokens) : m_tokens(tokens) {}

    void PragmaDirective(SourceLocation place, clang::PragmaIntroducerKind introducer) override {
        if (introducer != clang::PIK_HashPragma || !m_tokens.isUsers(place))
            return;
        std::string_view rest = m_tokens.m_sources.getCharacterData(place);
        std::string_view line = takeLine(rest);
        line = line.substr(0, std::min(line.find("//"), line.find("/*")));
        // Those that only give hints are left out: unrolling the probes would make the build slow.
        for (const char* word : {"OPENCL", "STDC", " pack", " fp "})
            if (containsText(line, word))
                return void(m_tokens.m_directives += fmt::format("\n{}\n", line));
    }

    void MacroUndefined(const clang::Token& name, const clang::MacroDefinition&,
                        const clang::MacroDirective*) override {
        // The driver may have a macro of that name, and the source may need it gone. The runtime's are ours.
        const std::string text = m_tokens.m_preprocessor.getSpelling(name);
        if (m_tokens.isUsers(name.getLocation()) && !text.starts_with("KP_"))
            m_tokens.m_directives += fmt::format("\n#undef {}\n", text);
    }

private:
    Tokens& m_tokens;
};

Tokens::Tokens(clang::Preprocessor& preprocessor)
    : m_preprocessor(preprocessor), m_sources(preprocessor.getSourceManager()) {
    preprocessor.addPPCallbacks(std::make_unique<Directives>(*this));
    preprocessor.setTokenWatcher([this](const clang::Token& token) { add(token); });
}

bool Tokens::isInDriversHeader(SourceLocation spelling) const {
    const auto [known, isNew] = m_isDriversHeader.try_emplace(m_sources.getFileID(spelling));
    if (isNew) {
        const std::string file = m_sources.getFilename(spelling).str();
        known->second = !file.empty() && !isUsersFile(file);
    }
    return known->second;
}

bool Tokens::isUsers(SourceLocation place) const {
    const SourceLocation written = m_sources.getExpansionLoc(place);
    return place.isValid() && !isInDriversHeader(written) && !m_sources.getFilename(written).empty();
}

void Tokens::add(const clang::Token& token) {
    if (token.isAnnotation() || token.is(clang::tok::eof) || !isUsers(token.getLocation()))
        return;
    Token added{m_preprocessor.getSpelling(token), {}, std::exchange(m_directives, {})};
    const auto nameAt = [this](SourceLocation name) {
        llvm::SmallString<32> room;
        return m_preprocessor.getSpelling(m_sources.getSpellingLoc(name), room).str();
    };
    std::string innermost;
    for (SourceLocation place = token.getLocation(); place.isMacroID();) {
        if (m_sources.isMacroArgExpansion(place)) {
            place = m_sources.getImmediateSpellingLoc(place);
            continue;
        }
        if (!isInDriversHeader(m_sources.getSpellingLoc(place)))
            break;
        const clang::CharSourceRange use = m_sources.getImmediateExpansionRange(place);
        place = use.getBegin();
        if (use.getBegin() == use.getEnd())
            added.driversMacro = place;
        else if (innermost.empty())
            innermost = nameAt(place);
    }
    if (added.driversMacro.isValid()) {
        const bool goesOn = !m_tokens.empty() && m_tokens.back().driversMacro == added.driversMacro;
        added.text = goesOn ? "" : nameAt(added.driversMacro);
    } else if (innermost.starts_with("as_") && added.text != "(" && added.text != ")") {
        // __builtin_astype((x), float) becomes as_float((x)).
        added.text = added.text == "__builtin_astype" ? innermost : "";
    } else if (added.text == "event_t") {
        added.text = "kp_event"; // The probes make group copies themselves.
    }
    m_indices[token.getLocation()] = m_tokens.size();
    m_tokens.push_back(std::move(added));
}

std::size_t Tokens::indexOf(SourceLocation place) const {
    const auto found = m_indices.find(place);
    return found == m_indices.end() ? size() : found->second;
}

std::string Tokens::text(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t index = first; index < std::min(end, size()); ++index) {
        const Token& token = m_tokens[index];
        text += token.directives + token.text + (token.text == ";" ? '\n' : ' ');
    }
    return text;
}

std::string Tokens::text(clang::SourceRange range) const {
    const std::size_t first = indexOf(range.getBegin());
    std::size_t end = indexOf(range.getEnd()) + 1;
    // Clang ends (float2)(1) before its last bracket.
    int open = 0;
    for (std::size_t token = first; token < size() && (token < end || (open > 0 && m_tokens[token].text == ")"));
         ++token) {
        open += (m_tokens[token].text == "(") - (m_tokens[token].text == ")");
        end = std::max(end, token + 1);
    }
    return text(first, end);
}

bool Tokens::isDriversMacro(clang::SourceRange range) const {
    const std::size_t first = indexOf(range.getBegin());
    const std::size_t last = indexOf(range.getEnd());
    return first < size() && last < size() && m_tokens[first].driversMacro.isValid() &&
           m_tokens[first].driversMacro == m_tokens[last].driversMacro;
}

Location Tokens::locate(SourceLocation place) const {
    const SourceLocation written = m_sources.getExpansionLoc(place);
    return {Path(m_sources.getFilename(written).str()).lexically_normal(),
            static_cast<int>(m_sources.getSpellingLineNumber(written))};
}

} // namespace kp
