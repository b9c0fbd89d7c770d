#include "base/lists.h"
#include "document/editing/setup_edits.h"
#include "setup/options.h"
#include "ui/setup/setup_rows.h"

namespace kp {

Rows buildRows(const SetupView& view) {
    const Setup& setup = view.setup();
    Rows rows{heading("Compiler"),
              view.field("Options", setup.options.text, "such as -cl-fast-relaxed-math", "Given to the driver.",
                         [](Setup& changed, const std::string& text) {
                             parseOptions(text, true);
                             changed.options = {std::string(trimmed(text))};
                         }),
              heading("Defines")};
    append(rows, settingRows(view, &Setup::defines));

    rows.push_back(heading("Include folders"));
    for (std::size_t index = 0; index <= setup.include.size(); ++index) {
        const bool isNew = index == setup.include.size();
        rows.push_back(view.field(isNew ? "New folder" : QString("Folder %1").arg(index + 1),
                                  isNew ? "" : setup.include[index], "path from the source's folder",
                                  "Searched after the source's own folder. Clear it to remove it.",
                                  [index](Setup& changed, const std::string& text) {
                                      changed.include.resize(std::max(changed.include.size(), index + 1));
                                      changed.include[index] = trimmed(text);
                                      std::erase(changed.include, "");
                                  }));
    }
    if (!view.headers.empty())
        rows.push_back(heading("Headers"));
    for (const std::string& header : view.headers)
        rows.push_back({.kind = Row::Kind::Link,
                        .label = qs(Path(header).filename().string()),
                        .value = "Open",
                        .set = [header, open = view.openHeader](const std::string&) { open(header); },
                        .tip = qs(header)});

    rows.push_back(heading("Work in one run"));
    const auto work = [&](const QString& label, Term Setup::*term, const QString& placeholder) {
        return view.field(label, (setup.*term).text, placeholder, "An expression, such as 4 * n.",
                          [term](Setup& changed, const std::string& text) { changed.*term = {parseTerm(text)}; });
    };
    rows.push_back(work("Bytes moved", &Setup::bytesMoved, "to show GB/s"));
    rows.push_back(work("Operations", &Setup::flops, "to show GFLOP/s"));
    return rows;
}

} // namespace kp
