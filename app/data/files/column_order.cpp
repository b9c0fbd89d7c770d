#include "data/files/column_order.h"

#include "base/failure.h"
#include "base/lists.h"

#include <map>

namespace kp {
namespace {

/// "Pos_X (mm)" and "pos.x" are one name, and so are "w[2]" and "w2".
std::string comparableName(std::string_view name) {
    const std::size_t bracket = name.find_first_of("([/", 1);
    const bool hasUnit = bracket != std::string_view::npos && bracket + 1 < name.size() && !isDigit(name[bracket + 1]);
    std::string letters = lowerCase(hasUnit ? name.substr(0, bracket) : name);
    std::erase_if(letters, [](char c) { return c == '_' || (!isWordCharacter(c) && (c & 0x80) == 0); });
    return letters;
}

std::vector<std::optional<std::size_t>> namesakesOf(const Strings& columns, const Strings& fields) {
    // From the strictest spelling to the loosest; each counts only where it tells one field from all others.
    using Spelling = std::string (*)(std::string_view);
    const Spelling exact = [](std::string_view name) { return std::string(name); };
    const Spelling lastPart = [](std::string_view name) { return comparableName(name.substr(name.rfind('.') + 1)); };
    std::vector<std::optional<std::size_t>> namesakes(columns.size());
    for (const Spelling spelling : {exact, Spelling(comparableName), lastPart}) {
        std::multimap<std::string, std::size_t> byName;
        for (std::size_t field = 0; field < fields.size(); ++field)
            byName.emplace(spelling(fields[field]), field);
        for (std::size_t column = 0; column < columns.size(); ++column)
            if (const std::string name = spelling(columns[column]); !namesakes[column] && !name.empty())
                if (const auto [first, end] = byName.equal_range(name); first != end && std::next(first) == end)
                    namesakes[column] = first->second;
    }
    return namesakes;
}

} // namespace

std::size_t countNamedColumns(const Strings& columns, const Strings& fields) {
    return std::ranges::count_if(namesakesOf(columns, fields), &std::optional<std::size_t>::has_value);
}

std::vector<std::size_t> fieldsOfColumns(const Strings& columns, const Strings& fields) {
    const std::vector<std::optional<std::size_t>> namesakes = namesakesOf(columns, fields);
    std::vector<std::size_t> order;
    std::vector<const std::string*> takenBy(fields.size());
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::size_t field = order.emplace_back(namesakes[column].value_or(column));
        if (const std::string* other = std::exchange(takenBy[field], &columns[column]))
            refuse("By name and by place, both {} and {} would fill the field {}. Name the columns as the fields are "
                   "named: {}.",
                   inQuotes(*other), inQuotes(columns[column]), fields[field], inQuotes(join(fields, ",")));
    }
    return order;
}

} // namespace kp
