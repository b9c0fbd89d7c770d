#pragma once

#include "document/editing/setup_document.h"
#include "document/qt_text.h"
#include "protocol/analysis.h"
#include "ui/widgets/property_sheet.h"

#include <QPointer>

// The rows through which the window edits a setup.

namespace kp {

struct SetupView {
    QPointer<SetupDocument> document;
    std::shared_ptr<const Analysis> analysis = std::make_shared<Analysis>();
    std::shared_ptr<const Plan> plan;
    Strings headers;
    std::function<void(const std::string& buffer)> chooseFile;
    std::function<void(const std::string& path)> openHeader;

    const Setup& setup() const { return document->setup(); }

    using Change = std::function<void(Setup&, const std::string& text)>;
    /// A row whose text goes through `change`, as one undoable edit.
    Row field(const QString& label, std::string_view value, const QString& placeholder, const QString& tip,
              Change change) const;
    Row choice(const QString& label, std::string_view value, const Strings& choices, Change change) const;
    Row link(const QString& label, const QString& text, const std::function<void(Setup&)>& change) const;
};

Row heading(const QString& label);
Row marked(Row row, bool guessed);
std::string listText(const Strings& terms);
QStringList qs(const Strings& texts);

Rows launchRows(const SetupView& view, StepId step);
Rows buildRows(const SetupView& view);
Rows pictureRows(const SetupView& view);
/// Its summary, with `first` and then its settings as children.
Row bufferRow(const SetupView& view, const QString& label, const Buffer& buffer, bool isImage, Rows first);
/// A row for each setting that is not in `hidden`, and one that adds another.
Rows settingRows(const SetupView& view, std::vector<Setting> Setup::*settings, const Strings& hidden = {});

} // namespace kp
