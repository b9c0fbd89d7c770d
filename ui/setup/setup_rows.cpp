#include "ui/setup/setup_rows.h"

#include "base/lists.h"
#include "document/editing/setup_edits.h"

namespace kp {

Row SetupView::field(const QString& label, std::string_view value, const QString& placeholder, const QString& tip,
                     Change change) const {
    const auto set = [document = document, label, change = std::move(change)](const std::string& text) {
        if (document)
            document->edit("change of " + label, [&](Setup& setup) { change(setup, text); });
    };
    return {Row::Kind::Field, label, qs(value), set, placeholder, tip};
}

Row SetupView::choice(const QString& label, std::string_view value, const Strings& choices, Change change) const {
    Row row = field(label, value, {}, {}, std::move(change));
    row.kind = Row::Kind::Choice;
    row.choices = qs(choices);
    return row;
}

Row SetupView::link(const QString& label, const QString& text, const std::function<void(Setup&)>& change) const {
    Row row = field(label, text.toStdString(), {}, {}, [change](Setup& setup, const std::string&) { change(setup); });
    row.kind = Row::Kind::Link;
    return row;
}

Row heading(const QString& label) {
    return {Row::Kind::Heading, label};
}

Row marked(Row row, bool guessed) {
    row.guessed = guessed;
    return row;
}

std::string listText(const Strings& terms) {
    return join(terms, ", ");
}

QStringList qs(const Strings& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << qs(text);
    return list;
}

Rows settingRows(const SetupView& view, std::vector<Setting> Setup::*settings, const Strings& hidden) {
    const bool areDefines = settings == &Setup::defines;
    const auto valueOf = [areDefines](std::string_view text) {
        return areDefines ? std::string(trimmed(text)) : parseTerm(text);
    };
    Rows rows;
    for (const Setting& setting : view.setup().*settings) {
        const auto change = [=, name = setting.name](Setup& setup, const std::string& text) {
            valueOf(text).empty() ? eraseNamed(setup.*settings, name) : put(setup.*settings, name, valueOf(text));
        };
        if (!contains(hidden, setting.name))
            rows.push_back(
                marked(view.field(qs(setting.name), setting.value.text, {}, "Clear it to remove it.", change),
                       setting.guessed));
    }
    rows.push_back(
        view.field(areDefines ? "New define" : "New constant", "", areDefines ? "NAME = value" : "name = value",
                   areDefines ? "A macro for the compiler. A numeric one also serves in expressions."
                              : "A number for expressions, and for arguments of its name.",
                   [=](Setup& setup, const std::string& text) {
                       const std::size_t equals = text.find('=');
                       const std::string value = equals == std::string::npos ? "" : valueOf(text.substr(equals + 1));
                       put(setup.*settings, parseName(text.substr(0, equals)), value.empty() ? "1" : value);
                   }));
    return rows;
}

} // namespace kp
