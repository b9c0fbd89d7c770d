#include "document/editing/setup_edits.h"

#include "base/lists.h"
#include "setup/constants.h"
#include "setup/guessing/step_guesser.h"
#include "setup/local_size.h"
#include "setup/project.h"

namespace kp {
namespace {

struct Place {
    std::vector<Step>* list;
    std::size_t index;
    Step* parent;

    auto position() const { return list->begin() + static_cast<std::ptrdiff_t>(index); }
};

Place placeOf(Setup& setup, const Step* step) {
    for (Step* parent : allSteps(setup))
        for (std::size_t index = 0; parent->loop() && index < parent->loop()->size(); ++index)
            if (&(*parent->loop())[index] == step)
                return {parent->loop(), index, parent};
    return {&setup.steps, static_cast<std::size_t>(step - setup.steps.data()), nullptr};
}

Strings termsOf(const Sizes& sizes) {
    return mapped(sizes, [](std::uint64_t size) { return std::to_string(size); });
}

void roundGlobalSize(Launch& launch, const Sizes& sizes, const Scope& scope) {
    for (std::size_t axis = 0; axis < std::min(sizes.size(), launch.global.terms.size()); ++axis) {
        std::string& term = launch.global.terms[axis];
        // A formula stays right when its constants change.
        const bool keepsFormula = !parseCount(term) && axis < launch.local.terms.size();
        if (TracedLaunch{scope}.valueOf(term) != static_cast<double>(sizes[axis]))
            term = keepsFormula ? fmt::format("roundup({}, {})", term, launch.local.terms[axis])
                                : std::to_string(sizes[axis]);
    }
    launch.global.guessed = false;
}

void setTolerance(Setup& setup, const Fix::SetTolerance& tolerance) {
    Expected* expected = findNamed(setup.expect, tolerance.buffer);
    if (!expected)
        refuse("The buffer {} has no expected values to give a tolerance.", tolerance.buffer);
    expected->ulp.clear();
    expected->rtol = tolerance.rtol;
    expected->atol = tolerance.atol;
}

} // namespace

Strings parseTerms(std::string_view text) {
    Strings terms(1);
    int depth = 0;
    for (const char c : replaced(text, "×", ",")) {
        depth += (c == '(') - (c == ')');
        if (c == ',' && depth == 0)
            terms.emplace_back();
        else if (c != '[' && c != ']')
            terms.back().push_back(c);
    }
    if (trimmed(terms.back()).empty())
        terms.pop_back();
    return mapped(terms, [](const std::string& term) {
        parseExpression(term);
        return std::string(trimmed(term));
    });
}

std::string parseTerm(std::string_view text) {
    if (!trimmed(text).empty())
        parseExpression(text);
    return std::string(trimmed(text));
}

Extent parseExtent(std::string_view text) {
    Extent extent{parseTerms(text)};
    if (extent.terms.size() > 3)
        refuse("There are three dimensions at most.");
    return extent;
}

std::string parseName(std::string_view text) {
    if (!isIdentifier(trimmed(text)))
        refuse("{} is not a name: use letters, digits and _, as in C.", inQuotes(text));
    return std::string(trimmed(text));
}

Buffer& bufferNamed(Setup& setup, const std::string& name) {
    Buffer* buffer = findNamed(setup.buffers, name);
    if (!buffer)
        refuse("The buffer {} is no longer there.", name);
    return *buffer;
}

void setArgument(Launch& launch, const Signature& kernel, Argument argument) {
    nameArguments(launch, kernel);
    Argument* old = findNamed(launch.args, argument.name);
    if (!argument.sampler && (argument.terms.empty() || argument.terms == Strings{argument.name}))
        eraseNamed(launch.args, argument.name);
    else
        (old ? *old : launch.args.emplace_back()) = std::move(argument);
}

void setScalarArgument(Setup& setup, StepId step, const Signature& kernel, std::size_t parameter,
                       const Strings& terms) {
    const std::string& name = kernel.parameters.at(parameter).name;
    if (!findArgument(launchAt(setup, step), kernel, parameter) && findNamed(setup.constants, name) &&
        terms.size() == 1) {
        Setup changed{.constants = setup.constants, .defines = setup.defines};
        put(changed.constants, name, terms[0]);
        if (scopeOrPartOf(changed).constants.contains(name)) // Not if it uses a counter, or the constant itself.
            return put(setup.constants, name, terms[0]);
    }
    setArgument(launchAt(setup, step), kernel, {name, terms});
}

void setInit(Buffer& buffer, Data data) {
    if (data.hasOwnSize())
        buffer.shape = {};
    buffer.init = std::move(data);
}

void setInitFromFile(Setup& setup, const std::string& buffer, const std::string& path, const Sizes& shape) {
    Buffer& target = bufferNamed(setup, buffer);
    const Strings& terms = target.shape.terms;
    const Strings sizes = terms.size() == 1 && !shape.empty() ? termsOf({product(shape)}) : termsOf(shape);
    bool follows = terms.size() == sizes.size() && !sizes.empty();
    for (std::size_t axis = 0; follows && axis < terms.size(); ++axis)
        follows = findNamed(setup.constants, terms[axis]) && (terms[axis] != terms[0] || sizes[axis] == sizes[0]);
    for (std::size_t axis = 0; follows && axis < terms.size(); ++axis)
        put(setup.constants, terms[axis], sizes[axis]);
    target.shape = follows ? Extent{terms} : Extent();
    target.init = {.kind = Data::Kind::File, .text = path};
}

void setCell(Buffer& buffer, const Layout& layout, const CellKey& cell, const std::string& text) {
    Data& data = buffer.init;
    data.guessed = false;
    const Field* field = findNamed(layout.fields(), cell.field);
    const std::uint64_t index = field ? cell.element * layout.fields().size() + (field - layout.fields().data()) : 0;
    if (data.kind == Data::Kind::Values && field && index < data.terms.size() && layout.fields() == layout.columns()) {
        data.terms[index] = text;
        data.edits.erase(cell);
        return;
    }
    // The members of a union share their bytes, so the newest edit replaces those that it overlaps.
    if (const Field* edited = findNamed(layout.columns(), cell.field);
        edited && layout.fields().size() != layout.columns().size())
        for (const Field& other : layout.columns())
            if (other.offset < edited->offset + sizeOf(edited->scalar) &&
                edited->offset < other.offset + sizeOf(other.scalar))
                data.edits.erase({cell.element, other.name});
    data.edits[cell] = text;
}

void removeBuffer(Setup& setup, const std::string& name) {
    if (setup.picture.buffer == name)
        setup.picture = {};
    eraseNamed(setup.expect, name);
    eraseNamed(setup.buffers, name);
}

StepId insertStepAfter(Setup& setup, StepId id, Step step) {
    if (setup.steps.empty())
        return setup.steps.emplace_back(std::move(step)).id;
    Step& anchor = stepAt(setup, id);
    if (anchor.loop() && anchor.loop()->empty())
        return anchor.loop()->emplace_back(std::move(step)).id;
    const Place place = placeOf(setup, &anchor);
    return place.list->insert(place.position() + 1, std::move(step))->id;
}

StepId wrapInLoop(Setup& setup, StepId id) {
    Step& step = stepAt(setup, id);
    step = Step{.body = Step::Loop{step}, .repeat = {"10"}};
    return step.id;
}

bool moveStep(Setup& setup, StepId id, Move move) {
    const Step step = stepAt(setup, id);
    const Place place = placeOf(setup, &stepAt(setup, id));
    if (move == Move::OutOfLoop && place.parent) {
        const Place outer = placeOf(setup, place.parent);
        place.list->erase(place.position());
        outer.list->insert(outer.position() + 1, step);
    } else if (move == Move::IntoLoop && place.index > 0 && place.position()[-1].loop()) {
        (place.list->erase(place.position()) - 1)->loop()->push_back(step);
    } else if ((move == Move::Up && place.index > 0) || (move == Move::Down && place.index + 1 < place.list->size())) {
        std::iter_swap(place.position(), place.position() + (move == Move::Up ? -1 : 1));
    } else {
        return false;
    }
    return true;
}

void removeStep(Setup& setup, StepId id) {
    const Place place = placeOf(setup, &stepAt(setup, id));
    place.list->erase(place.position());
}

void applyFix(Setup& setup, const Fix& fix) {
    std::visit(Overloaded{[&](const Fix::SetGlobal& set) {
                              roundGlobalSize(launchAt(setup, set.step), set.sizes, scopeOrPartOf(setup));
                          },
                          [&](const Fix::SetLocal& set) {
                              setLocalSize(setup, launchAt(setup, set.step), {termsOf(set.sizes)});
                          },
                          [&](const Fix::Define& define) { put(setup.defines, define.name, define.value); },
                          [&](const Fix::RemoveBuffer& removal) { removeBuffer(setup, removal.name); },
                          [&](const Fix::SetTolerance& set) { setTolerance(setup, set); }, [](const auto&) {}},
               fix.action);
}

} // namespace kp
