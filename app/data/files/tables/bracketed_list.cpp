#include "data/files/tables/bracketed_list.h"

#include "data/files/file_elements.h"

namespace kp {
namespace {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view listMarks = "([{)]},; \t\r\n";

/// `text` without NumPy's "array(" and its like; empty unless it is brackets around numbers.
std::string_view asList(std::string_view text) {
    text = trimmed(text);
    for (const std::string_view call : {"array(", "np.array(", "numpy.array(", "tensor("})
        if (text.starts_with(call) && text.ends_with(')') && text.find('(', call.size()) > text.rfind(']'))
            text = trimmed(text.substr(0, text.rfind(']') + 1).substr(std::min(call.size(), text.rfind(']') + 1)));
    const std::size_t number = text.find_first_not_of("([{ \t\r\n");
    if (number == 0 || number == std::string_view::npos || closers.find(text.back()) == std::string_view::npos)
        return {};
    return isRowOfNumbers(text.substr(number, text.find_first_of(listMarks, number) - number)) ? text : "";
}

std::string_view listIn(std::string_view text) {
    std::string_view firstLine;
    for (std::string_view rest = text; !rest.empty() && trimmed(firstLine).empty();) {
        text = rest;
        firstLine = withoutComment(takeLine(rest));
    }
    text = text.substr(0, text.find_last_not_of(",; \t\r\n") + 1);
    const std::string_view list = asList(text);
    const std::size_t equals = firstLine.find('=');
    const bool isAssigned = list.empty() && equals < text.size() && !isDigit(trimmed(firstLine).front());
    return isAssigned ? asList(text.substr(equals + 1)) : list;
}

class ListReader {
public:
    ListReader(const TableText& table, const Layout& layout) : m_table(table), m_layout(layout) {}

    SharedElements read(std::string_view rest) {
        for (; !rest.empty(); rest = trimmed(rest)) {
            const std::string_view token = rest.substr(0, std::max<std::size_t>(1, rest.find_first_of(listMarks)));
            m_table.at(token, [&] { take(token); });
            rest.remove_prefix(token.size());
        }
        if (m_open.size() > 1)
            refuse("A bracket is never closed.");
        m_lengths[0] = m_open[0].items;
        const Sizes shape = shapeOfElements({m_lengths.rbegin(), m_lengths.rend()}, m_layout);
        return std::make_shared<StoredElements>(m_layout, shape, std::move(m_bytes));
    }

private:
    struct OpenList {
        char closer = 0;
        std::uint64_t items = 0;
    };
    enum class Token { Opener, Closer, Comma, Number };

    void take(std::string_view token) {
        if (const std::size_t bracket = openers.find(token[0]); bracket != std::string_view::npos) {
            open(closers[bracket]);
        } else if (closers.find(token[0]) != std::string_view::npos) {
            close(token[0]);
        } else if (token == ",") {
            if (m_previous == Token::Opener || m_previous == Token::Comma)
                refuse("A number is missing before a comma.");
            m_usesCommas |= m_previous == Token::Number;
            m_previous = Token::Comma;
        } else if (token == ";") {
            refuse("A semicolon in brackets may part rows or numbers. Use commas, and brackets around each row.");
        } else {
            takeNumber(token);
        }
        if (m_usesCommas && m_usesSpaces)
            refuse("Some numbers are parted by commas and some by spaces, so a comma may be a decimal mark. Use one.");
    }

    void open(char closer) {
        if (m_count > 0 ? m_open.size() == m_lengths.size() : m_open.size() > 32)
            refuse("The lists are not all equally deep.");
        ++m_open.back().items;
        m_open.push_back({closer});
        m_previous = Token::Opener;
    }

    void close(char closer) {
        const OpenList list = m_open.back();
        if (closer != list.closer || list.items == 0)
            refuse("'{}' closes no list of numbers.", closer);
        if (closer == ')' && list.items == 1 && m_previous == Token::Number)
            refuse("A lone number in round brackets may be a list, or negative as in accounts. Write it without them.");
        m_open.pop_back();
        std::uint64_t& length = m_lengths[m_open.size()];
        if (length != 0 && length != list.items)
            refuse("This list has {}, unlike the first, which has {}.", counted(list.items, "item"), length);
        length = list.items;
        m_previous = Token::Closer;
    }

    void takeNumber(std::string_view token) {
        if (m_count == 0)
            m_lengths.resize(m_open.size());
        const std::size_t lane = m_count++ % m_layout.fields().size();
        if (lane == 0)
            m_bytes.resize(m_bytes.size() + m_layout.size());
        const Field& field = m_layout.fields()[lane];
        Dialect().store(token, field, &m_bytes[m_bytes.size() - m_layout.size() + field.offset]);
        if (m_open.size() != m_lengths.size())
            refuse("{} stands outside the brackets that hold the other numbers.", inQuotes(token));
        ++m_open.back().items;
        m_usesSpaces |= std::exchange(m_previous, Token::Number) == Token::Number;
    }

    const TableText& m_table;
    const Layout& m_layout;
    std::vector<OpenList> m_open{OpenList()}; ///< The first is the file itself, which may hold a list on each line.
    Sizes m_lengths;                          ///< Of the lists at each depth; 0 until one is closed.
    Token m_previous = Token::Opener;
    bool m_usesCommas = false;
    bool m_usesSpaces = false;
    std::uint64_t m_count = 0;
    Bytes m_bytes;
};

} // namespace

SharedElements readBracketedList(const TableText& table, const Layout& layout) {
    const std::string_view list = listIn(table.text);
    return list.empty() ? nullptr : ListReader(table, layout).read(list);
}

} // namespace kp
