#include "base/lists.h"
#include "document/editing/setup_edits.h"
#include "setup/display/controls.h"
#include "ui/setup/setup_rows.h"

namespace kp {
namespace {

constexpr const char* suited = "what suits";

/// Empty text gives no terms.
Strings termsOf(const std::string& text, std::size_t fewest, std::size_t most, std::string_view form) {
    Strings terms = trimmed(text).empty() ? Strings() : parseTerms(text);
    if (!terms.empty() && (terms.size() < fewest || terms.size() > most))
        refuse("Write {}.", form);
    return terms;
}

Strings suitedOr(Strings names) {
    names.insert(names.begin(), suited);
    return names;
}

Row constantsRow(const SetupView& view, const QString& label, Strings PictureSetup::*names, const char* form,
                 const QString& tip) {
    return view.field(label, listText(view.setup().picture.*names), form, tip,
                      [=](Setup& setup, const std::string& text) {
                          const std::size_t count = split(form, ',').size();
                          setup.picture.*names = mapped(termsOf(text, count, count, form), parseName);
                          for (const std::string& name : setup.picture.*names)
                              if (!findNamed(setup.constants, name))
                                  put(setup.constants, name, "1");
                      });
}

Rows firstPictureRows(const SetupView& view) {
    const PictureSetup& picture = view.setup().picture;
    return {
        view.choice("Shows", picture.buffer.empty() ? suited : picture.buffer, suitedOr(namesOf(view.setup().buffers)),
                    [](Setup& setup, const std::string& name) { setup.picture.buffer = name == suited ? "" : name; }),
        view.choice("Drawn as", picture.kind ? pictureKindNames()[static_cast<std::size_t>(*picture.kind)] : suited,
                    suitedOr(pictureKindNames()),
                    [](Setup& setup, const std::string& name) {
                        const auto index = std::ranges::find(pictureKindNames(), name) - pictureKindNames().begin();
                        setup.picture.kind = name == suited ? std::nullopt : std::optional(PictureKind(index));
                    }),
        view.field(
            "Fields", listText(picture.fields), suited, "Such as position.x, position.y.",
            [](Setup& setup, const std::string& text) { setup.picture.fields = splitWords(replaced(text, ",", " ")); }),
        view.field("Scale", listText(picture.scale), "low, high", "Without it, the values set the scale.",
                   [](Setup& setup, const std::string& text) {
                       setup.picture.scale = termsOf(text, 2, 2, "low, high");
                       planScale(setup);
                   }),
        constantsRow(view, "Pointer", &PictureSetup::pointer, "x, y",
                     "Two constants that take the pointer's place while the button is down."),
        constantsRow(view, "Camera", &PictureSetup::camera, "x, y, width",
                     "Three constants that dragging and the wheel change, in place of the view.")};
}

} // namespace

Rows pictureRows(const SetupView& view) {
    const Setup& setup = view.setup();
    Rows rows{heading(setup.constants.empty() ? "A constant with a range gets a slider" : "Sliders")};
    for (const Setting& constant : setup.constants) {
        const ConstantRange* range = findNamed(setup.ranges, constant.name);
        rows.push_back(
            view.field(qs(constant.name), range ? listText(range->terms) : "", "low, high",
                       "The slider's ends, and perhaps its step. Clear it to remove the slider.",
                       [name = constant.name](Setup& changed, const std::string& text) {
                           const ConstantRange next{name, termsOf(text, 2, 3, "low, high or low, high, step")};
                           if (next.terms.empty())
                               return eraseNamed(changed.ranges, name);
                           planSlider(changed, next);
                           ConstantRange* old = findNamed(changed.ranges, name);
                           (old ? *old : changed.ranges.emplace_back()) = next;
                       }));
    }
    rows.push_back(heading("First picture"));
    append(rows, firstPictureRows(view));
    rows.push_back(heading("Play"));
    rows.push_back(view.field("Passes", setup.play.passes.text, "1 in each frame",
                              "Of the outermost loop, in each frame.", [](Setup& changed, const std::string& text) {
                                  changed.play.passes = {parseTerm(text)};
                                  planFrame(changed);
                              }));
    const Strings ends{"with the loop", "never"};
    rows.push_back(view.choice("Ends", ends[setup.play.isEndless], ends, [=](Setup& changed, const std::string& end) {
        changed.play.isEndless = end == ends[1];
    }));
    return rows;
}

} // namespace kp
