#include "export/host_types.h"

#include "base/lists.h"
#include "export/host_numbers.h"

#include <fmt/core.h>

#include <span>

namespace kp {
namespace {

bool isPacked(const Type& record);

std::size_t alignmentOf(const Type& type) {
    if (type.members.empty())
        return type.size;
    std::size_t alignment = 1;
    for (const Member& member : type.members)
        alignment = std::max(alignment, alignmentOf(member.type));
    return type.isRecord() && isPacked(type) ? 1 : alignment;
}

bool isPacked(const Type& record) {
    return std::ranges::any_of(record.members, [&](const Member& member) {
        const std::size_t alignment = alignmentOf(member.type);
        return member.offset % alignment != 0 || record.size % alignment != 0;
    });
}

/// The bytes of padding before member number `index`, or after the last.
std::size_t gapBefore(const Type& record, std::size_t index) {
    const std::vector<Member>& members = record.members;
    if (record.kind == Type::Kind::Union)
        return index == members.size() && members[0].type.size < record.size ? record.size : 0;
    const std::size_t end = index == 0 ? 0 : members[index - 1].offset + members[index - 1].type.size;
    return (index == members.size() ? record.size : members[index].offset) - end;
}

/// What an array of arrays is made of, and the lengths on the way there.
const Type& innermost(const Type& type, Strings& lengths) {
    if (type.kind != Type::Kind::Array)
        return type;
    lengths.push_back(std::to_string(type.count));
    return innermost(type.members[0].type, lengths);
}

std::string storedLanes(const Type& vector) {
    return std::to_string(vector.size / sizeOf(vector.scalar));
}

} // namespace

HostTypes::HostTypes(const HostDialect& dialect, HostNames& names, HostLibrary& library)
    : m_dialect(dialect), m_names(names), m_library(library), m_memberNames(names) {}

const Type& HostTypes::hostType(const Type& type) {
    for (const auto& [device, host] : m_known)
        if (device == type)
            return host;
    Type host =
        adapted(type.kind == Type::Kind::Array ? Type{Type::Kind::Struct, "Row", type.size, {}, 1, {{"items", 0, type}}}
                                               : type);
    return m_known.emplace_back(type, std::move(host)).second;
}

Type HostTypes::adapted(Type type) {
    if (type.members.empty())
        return vectorType(type.scalar, type.count);
    const auto inner = [&](const Type& part) { return part.isRecord() ? hostType(part) : adapted(part); };
    if (type.kind == Type::Kind::Array) {
        type.members[0].type = inner(type.members[0].type);
        return type;
    }
    HostNames names = m_memberNames;
    std::vector<Member> members;
    for (const Member& member : type.members)
        if (member.type.size > 0)
            members.insert(
                type.kind == Type::Kind::Union && countsAsField(type, member) ? members.begin() : members.end(),
                {names.claim(member.name.empty() ? "part" : member.name), member.offset, inner(member.type)});
    type.members = std::move(members);
    // The C library has all sorts of names in lower case.
    const std::string word = splitWords(type.name).back();
    type.name = m_names.claim(upperCase(word.substr(0, 1)) + word.substr(1));
    m_library.add(type.name, m_dialect.isPython() ? dtypeDeclaration(type) : structDeclaration(type));
    return type;
}

std::string HostTypes::spelling(const Type& host) {
    if (host.kind != Type::Kind::Vector)
        return host.isRecord() ? host.name : hostScalar(m_dialect.language, host.scalar);
    if (!m_dialect.isPython())
        return "cl_" + host.name;
    for (const auto& [device, name] : m_vectors)
        if (device == host.name)
            return name;
    std::string name = m_vectors.emplace_back(host.name, m_names.claim(host.name)).second;
    m_library.add(name, fmt::format("{} = np.dtype(({}, {})){}", name, hostScalar(m_dialect.language, host.scalar),
                                    storedLanes(host), host.count == 3 ? "  # The fourth lane is padding." : ""));
    return name;
}

std::string HostTypes::structDeclaration(const Type& record) {
    std::string body;
    for (std::size_t index = 0; index <= record.members.size(); ++index) {
        if (const std::size_t gap = gapBefore(record, index))
            body += fmt::format("    uint8_t _padding{}[{}];\n", index, gap);
        if (index == record.members.size())
            break;
        Strings lengths;
        const std::string item = spelling(innermost(record.members[index].type, lengths));
        body += fmt::format("    {} {}{};\n", item, record.members[index].name,
                            lengths.empty() ? "" : "[" + join(lengths, "][") + "]");
    }
    const bool isC = m_dialect.language == HostLanguage::C;
    std::string text = phrase(isC ? "typedef $1 {\n$3} $2;" : "$1 $2 {\n$3};",
                              {record.kind == Type::Kind::Union ? "union" : "struct", record.name, body});
    if (isPacked(record))
        text = "#pragma pack(push, 1)\n" + text + "\n#pragma pack(pop)";
    return fmt::format("{0}\n{1}(sizeof({2}) == {3}, \"{2} must be laid out as on the device\");", text,
                       isC ? "_Static_assert" : "static_assert", record.name, record.size);
}

std::string HostTypes::dtypeDeclaration(const Type& record) {
    Strings names;
    Strings formats;
    Strings offsets;
    for (const Member& member :
         std::span(record.members).first(record.kind == Type::Kind::Union ? 1 : record.members.size())) {
        Strings lengths;
        Type item = innermost(member.type, lengths);
        if (item.kind == Type::Kind::Vector && !lengths.empty()) {
            lengths.push_back(storedLanes(item));
            item = vectorType(item.scalar);
        }
        names.push_back('"' + member.name + '"');
        formats.push_back(lengths.empty() ? spelling(item)
                                          : phrase("($1, ($2,))", {spelling(item), join(lengths, ", ")}));
        offsets.push_back(std::to_string(member.offset));
    }
    CodeText code(HostLanguage::Python, 0);
    code.say("$1 = np.dtype({\n    \"names\": [$2],\n    \"formats\": [$3],\n    \"offsets\": [$4],\n"
             "    \"itemsize\": $5,\n})",
             {record.name, join(names, ", "), join(formats, ", "), join(offsets, ", "), std::to_string(record.size)});
    return std::string(trimmed(code.text()));
}

std::string HostTypes::nameOf(const Type& type) {
    return spelling(hostType(type));
}

std::string HostTypes::listedNameOf(const Type& type) {
    return nameOf(m_dialect.isPython() && type.kind == Type::Kind::Vector ? vectorType(type.scalar) : type);
}

std::string HostTypes::tagOf(const Type& type) {
    return lowerCase(hostType(type).name);
}

std::string HostTypes::initialiser(const Type& type, const Strings& numbers) {
    auto number = numbers.begin();
    return initialiser(hostType(type), number);
}

std::string HostTypes::initialiser(const Type& host, Strings::const_iterator& number) const {
    if (host.kind == Type::Kind::Scalar)
        return *number++;
    Strings parts;
    if (!host.isRecord()) {
        for (std::size_t index = 0; index < host.count; ++index)
            parts.push_back(host.kind == Type::Kind::Vector ? *number++ : initialiser(host.members[0].type, number));
        if (m_dialect.isPython())
            return "[" + join(parts, ", ") + (host.kind == Type::Kind::Vector && host.count == 3 ? ", 0]" : "]");
        return phrase(host.kind == Type::Kind::Vector ? "{{$1}}" : "{$1}", {join(parts, ", ")});
    }
    const bool isUnion = host.kind == Type::Kind::Union;
    for (std::size_t index = 0; index <= (isUnion ? 0 : host.members.size()); ++index) {
        if (m_dialect.language == HostLanguage::Cpp && gapBefore(host, index) > 0)
            parts.emplace_back("{}");
        if (index < host.members.size())
            parts.push_back((m_dialect.language == HostLanguage::C ? "." + host.members[index].name + " = " : "") +
                            initialiser(host.members[index].type, number));
    }
    const char* tuple = parts.size() == 1 ? "($1,)" : "($1)";
    return phrase(m_dialect.isPython() ? tuple : "{$1}", {join(parts, ", ")});
}

void HostTypes::addRuns(const Type& host, NumberRun run, PathStart start, std::vector<NumberRun>& runs) const {
    const auto item = [&](const std::string& index) {
        if (m_dialect.isPython())
            return (start == PathStart::Column ? "[:, " : "[") + index + "]";
        return (host.kind == Type::Kind::Vector ? ".s[" : "[") + index + "]";
    };
    if (host.isRecord()) {
        for (const Member& member : host.members)
            if (countsAsField(host, member))
                addRuns(member.type,
                        {run.label + "." + member.name,
                         run.path + phrase(m_dialect.isPython() ? "[\"$1\"]" : ".$1", {member.name})},
                        start, runs);
    } else if (host.kind == Type::Kind::Array && host.members[0].type.kind != Type::Kind::Scalar) {
        for (std::size_t index = 0; index < host.count; ++index)
            addRuns(host.members[0].type,
                    {fmt::format("{}[{}]", run.label, index), run.path + item(std::to_string(index))}, start, runs);
    } else {
        runs.push_back({run.label, run.path + (host.kind == Type::Kind::Scalar ? "" : item("$1")), host.scalar,
                        host.count, runs.empty() ? 0 : runs.back().firstLane + runs.back().count});
    }
}

std::vector<NumberRun> HostTypes::runsOf(const Type& type, PathStart start) {
    std::vector<NumberRun> runs;
    addRuns(hostType(type), {}, start, runs);
    return runs;
}

Strings HostTypes::pathsOf(const Type& type, PathStart start) {
    Strings paths;
    for (const NumberRun& run : runsOf(type, start))
        for (std::size_t index = 0; index < run.count; ++index)
            paths.push_back(phrase(run.path, {std::to_string(index)}));
    return paths;
}

} // namespace kp
