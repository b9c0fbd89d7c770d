#include "ui/tune/sweep_rows.h"

#include "base/lists.h"
#include "document/editing/setup_edits.h"

namespace kp {
namespace {

Strings listIn(const std::string& text) {
    return trimmed(text).empty() ? Strings() : parseTerms(text);
}

Row axisRow(const SetupView& view, const std::string& name) {
    const Sweep* axis = findNamed(view.setup().sweep, name);
    return view.field(qs(name), axis ? listText(axis->values) : "", "not varied",
                      "Values with commas between, such as 8, 16, 32.",
                      [name](Setup& changed, const std::string& text) {
                          Strings values = listIn(text);
                          if (values.empty())
                              eraseNamed(changed.sweep, name);
                          else if (Sweep* old = findNamed(changed.sweep, name))
                              old->values = std::move(values);
                          else
                              changed.sweep.push_back({name, std::move(values)});
                      });
}

} // namespace

Rows sweepRows(const SetupView& view) {
    const Setup& setup = view.setup();
    Strings names;
    for (const Strings& more : {namesOf(setup.defines), namesOf(setup.constants), namesOf(setup.sweep)})
        std::ranges::copy_if(more, std::back_inserter(names), [&](auto& name) { return !contains(names, name); });
    Rows rows{heading(setup.sweep.empty() ? "Values to try (with none, Tune tries the local sizes)" : "Values to try")};
    append(rows, mapped(names, [&](const std::string& name) { return axisRow(view, name); }));
    rows.push_back(heading("Only where"));
    rows.push_back(view.field("Conditions", listText(setup.sweepConditions), "such as X * Y <= 256",
                              "Expressions with commas between. All must hold.",
                              [](Setup& changed, const std::string& text) { changed.sweepConditions = listIn(text); }));
    return rows;
}

} // namespace kp
