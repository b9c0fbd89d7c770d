#include "analyser/watch_places.h"

#include "base/files.h"
#include "base/lists.h"

namespace kp {
namespace {

bool isLabel(CXCursor statement) {
    return contains(std::array{CXCursor_CaseStmt, CXCursor_DefaultStmt, CXCursor_LabelStmt}, statement.kind);
}

/// The statements directly inside another, without its conditions and loop clauses.
Cursors statementsIn(CXCursor statement) {
    Cursors children = childrenOf(statement);
    if (children.empty() || statement.kind == CXCursor_CompoundStmt)
        return children;
    if (statement.kind == CXCursor_IfStmt)
        return {children.begin() + 1, children.end()};
    if (statement.kind == CXCursor_DoStmt)
        return {children.front()};
    const std::array withBody{CXCursor_ForStmt, CXCursor_WhileStmt, CXCursor_SwitchStmt, CXCursor_UnexposedStmt};
    return isLabel(statement) || contains(withBody, statement.kind) ? Cursors{children.back()} : Cursors();
}

class PlaceFinder {
public:
    PlaceFinder(const Unit& unit, const Location& where)
        : m_text(unit.textOf(where.file)), m_lineStart(unit.offsetOf({where.file, where.line, 1})),
          m_lineEnd(std::min(m_text.find_first_of("\r\n", m_lineStart), m_text.size())),
          m_column(where.column > 0 ? unit.offsetOf(where) : 0) {}

    void search(CXCursor function) {
        m_function = nameOf(function);
        visit(bodyOf(function), function);
    }

    std::vector<WatchPlace> places() const {
        // With a column, the last statement that starts before it is the one that holds it.
        std::vector<WatchPlace> places = m_starting;
        std::reverse(places.begin(),
                     std::ranges::find_if(places, [&](auto& place) { return place.offset > m_column; }));
        append(places, m_nearby);
        return places;
    }

private:
    bool isOnLine(std::size_t offset) const { return offset >= m_lineStart && offset < m_lineEnd; }

    WatchPlace before(CXCursor statement, CXCursor parent) const {
        // An attribute or a pragma must stay next to its loop.
        if (parent.kind == CXCursor_UnexposedStmt) {
            const std::size_t lineStart = m_text.rfind('\n', startOf(parent)) + 1;
            const bool isPragma = trimmed(m_text.substr(lineStart)).starts_with('#');
            return {m_function, isPragma ? lineStart
                                         : std::min(m_text.rfind("__attribute__", startOf(statement)),
                                                    std::size_t{startOf(parent)})};
        }
        return {m_function, startOf(statement), parent.kind == CXCursor_CompoundStmt};
    }

    /// Where the statement's first work is done.
    WatchPlace entryOf(CXCursor statement, CXCursor parent) const {
        if (statement.kind == CXCursor_CompoundStmt && m_text[startOf(statement)] == '{')
            return {m_function, startOf(statement) + 1, true};
        return isLabel(statement) ? entryOf(statementsIn(statement).at(0), statement) : before(statement, parent);
    }

    void visit(CXCursor statement, CXCursor parent) {
        const std::size_t start = startOf(statement);
        if (start >= m_lineEnd || endOf(statement) <= m_lineStart)
            return;
        // What a macro expands to has no text of its own to put code into.
        Cursors inner = statementsIn(statement);
        std::erase_if(inner, [&](CXCursor child) { return startOf(child) == start; });
        const bool isBlock = statement.kind == CXCursor_CompoundStmt && m_text[start] == '{';

        if (isOnLine(start) && !isBlock && (statement.kind != CXCursor_UnexposedStmt || inner.empty()))
            m_starting.push_back(entryOf(statement, parent));
        for (const CXCursor& child : inner)
            visit(child, statement);

        const bool isLoop = statement.kind == CXCursor_ForStmt && !inner.empty();
        if (isBlock && isOnLine(start) && parent.kind != CXCursor_SwitchStmt)
            m_nearby.insert(m_nearby.begin(), entryOf(statement, parent));
        else if (isLoop && isOnLine(start)) // Its counter exists only inside it.
            m_nearby.push_back(entryOf(inner.front(), statement));
        else if (isBlock && isOnLine(endOf(statement) - 1) && m_text[endOf(statement) - 1] == '}')
            m_nearby.push_back({m_function, endOf(statement) - 1, true});
        else if (!isBlock && !isOnLine(start) &&
                 (inner.empty() || (startOf(inner.front()) >= m_lineEnd && statement.kind != CXCursor_DoStmt)))
            m_nearby.push_back(entryOf(statement, parent)); // The line continues it.
    }

    std::string_view m_text;
    std::size_t m_lineStart;
    std::size_t m_lineEnd;
    std::size_t m_column;
    std::string m_function;
    std::vector<WatchPlace> m_starting; ///< In the order of the text.
    std::vector<WatchPlace> m_nearby;
};

} // namespace

std::string WatchPlace::codeFor(const std::string& expression) const {
    // The second form ends in an else, so it cannot capture one of the user's. A pragma may follow either.
    return isInBlock ? fmt::format("{};\n", expression) : fmt::format("if ({}, 0) {{}} else\n", expression);
}

std::vector<WatchPlace> watchPlacesAt(const Unit& unit, const Location& where) {
    PlaceFinder finder(unit, where);
    for (const CXCursor& function : unit.declarations())
        if (const CXCursor body = bodyOf(function);
            !clang_Cursor_isNull(body) && locationOf(clang_getCursorLocation(body)).file == where.file)
            finder.search(function);
    std::vector<WatchPlace> places = finder.places();
    if (places.empty())
        refuse("Line {} of {} runs nothing. Choose a line with a statement, inside a function.", where.line,
               Path(where.file).filename().string());
    return places;
}

} // namespace kp
