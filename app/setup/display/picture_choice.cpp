#include "setup/display/picture_choice.h"

#include "base/lists.h"
#include "setup/display/controls.h"
#include "setup/planning/planner.h"

#include <cmath>

namespace kp {
namespace {

Sizes constantSizes(const std::vector<Expression>& sizes) {
    const auto isCount = [](const Expression& size) { return size.isConstant() && size.value.asWhole() >= 0; };
    return std::ranges::all_of(sizes, isCount) ? mapped(sizes, [](auto& size) { return size.value.asCount(); })
                                               : Sizes();
}

bool takes(const ArgumentPlan& argument, std::size_t buffer) {
    const auto* taken = std::get_if<ArgumentPlan::Buffer>(&argument.value);
    return taken && taken->index == buffer;
}

/// The last comes first.
std::vector<const LaunchPlan*> launchesOn(const Plan& plan, std::size_t buffer) {
    std::vector<const LaunchPlan*> launches;
    const auto takesIt = [&](const ArgumentPlan& argument) { return takes(argument, buffer); };
    forEachStep(plan.steps, [&](const StepPlan& step) {
        if (step.launch() && std::ranges::any_of(step.launch()->arguments, takesIt))
            launches.insert(launches.begin(), step.launch());
    });
    return launches;
}

/// Not one that only carries values to a later launch, or to the next pass.
bool holdsEndResult(const Plan& plan, std::size_t buffer) {
    bool holds = false;
    if (const std::vector<const LaunchPlan*> launches = launchesOn(plan, buffer); !launches.empty())
        for (const ArgumentPlan& argument : launches.front()->arguments)
            if (takes(argument, buffer))
                holds = argument.parameter.isWritten;
    forEachStep(plan.steps, [&](const StepPlan& step) {
        if (contains(step.swap, buffer))
            holds = step.swap[0] == buffer;
    });
    return holds;
}

/// A flat buffer takes the shape of a launch that has one work-item for each of its elements.
Sizes shapeOf(const Plan& plan, std::size_t buffer) {
    const Storage& storage = plan.buffers[buffer].storage;
    for (const LaunchPlan* launch : launchesOn(plan, buffer))
        if (Sizes global = constantSizes(launch->global);
            storage.shape.size() == 1 && global.size() > 1 && product(global) == storage.count())
            return global;
    return storage.shape;
}

Sizes squarest(std::uint64_t count) {
    auto height = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(count)));
    while (count % height != 0)
        --height;
    return {count / height, height};
}

/// The vectors in an element. The scalar members of a struct count as one, with no name.
std::vector<FieldChoice> vectorsIn(const std::vector<Field>& fields) {
    std::vector<FieldChoice> vectors;
    for (const Field& field : fields) {
        const std::size_t end = field.name.find_last_of(".[");
        const std::string name = end == std::string::npos ? "" : field.name.substr(0, end);
        FieldChoice* vector = findNamed(vectors, name);
        (vector ? *vector : vectors.emplace_back(FieldChoice{name})).fields.push_back(field);
    }
    std::erase_if(vectors, [](const FieldChoice& vector) { return vector.fields.size() < 2; });
    return vectors;
}

std::vector<Field> firstOf(const std::vector<Field>& fields, std::ptrdiff_t count) {
    return {fields.begin(), fields.begin() + count};
}

void addColourChoices(FieldChoice vector, const Storage& storage, std::vector<FieldChoice>& choices) {
    const std::string order = storage.format ? storage.format->text() : "";
    if (order.starts_with("BGRA"))
        std::swap(vector.fields[0], vector.fields[2]);
    if (order.starts_with("ARGB"))
        std::rotate(vector.fields.begin(), vector.fields.begin() + 1, vector.fields.end());
    const std::string prefix = vector.name.empty() ? "" : vector.name + " as ";
    if (vector.fields.size() == 4)
        choices.push_back({prefix + "RGBA", vector.fields});
    if (vector.fields.size() == 3 || vector.fields.size() == 4)
        choices.push_back({prefix + "RGB", firstOf(vector.fields, 3)});
}

void addPointChoices(const FieldChoice& vector, std::vector<FieldChoice>& choices) {
    for (const std::ptrdiff_t count : {3, 2, 4})
        if (count <= std::ssize(vector.fields))
            choices.push_back({join(namesOf(firstOf(vector.fields, std::min(count, 3L))), ", ") +
                                   (count == 4 ? "; colour " + vector.fields[3].name : ""),
                               firstOf(vector.fields, count)});
}

PictureKind suitedKind(const BufferPlan& buffer, Role role, const Sizes& shape) {
    const Type& type = buffer.storage.type;
    const bool isColour = type.kind == Type::Kind::Vector && (type.count == 3 || type.count == 4);
    if (shape.size() > 1 && shape[1] > 1)
        return buffer.storage.format || isColour || type == vectorType(Scalar::UChar) ? PictureKind::Image
                                                                                      : PictureKind::Heat;
    const std::vector<FieldChoice> points = fieldChoices(buffer.storage, PictureKind::Points);
    if (!points.empty() && isFloating(points[0].fields[0].scalar) && (type.isRecord() || type.count <= 4))
        return PictureKind::Points;
    const bool isNoise = role == Role::Start && std::holds_alternative<Recipe::Random>(buffer.init.base);
    return isNoise && buffer.storage.count() > 4096 ? PictureKind::Histogram : PictureKind::Line;
}

std::optional<Interval> naturalScale(const PictureChoice& choice) {
    if (choice.kind != PictureKind::Image)
        return std::nullopt;
    const Scalar scalar = choice.fields[0].scalar;
    if (choice.fields.size() < 3 && scalar != Scalar::UChar)
        return std::nullopt;
    return Interval{0, isFloating(scalar) ? 1.0 : scalar == Scalar::UShort ? 65535 : 255};
}

std::vector<Field> namedFields(const Storage& storage, const Strings& names, PictureKind kind) {
    const Layout layout(storage.type);
    if (kind == PictureKind::Points && names.size() == 1)
        refuse("Points need at least two fields.");
    return mapped(names, [&](const std::string& name) {
        const Field* field = findNamed(layout.columns(), name);
        if (!field)
            refuse("{} has no field {}.{}", storage.type.name, inQuotes(name),
                   suggestion(name, namesOf(layout.columns())));
        return *field;
    });
}

} // namespace

std::vector<Series> counterpartsOf(const Plan& plan, const Series& series) {
    const Storage& own = plan.buffers[series.buffer].storage;
    std::vector<Series> others = seriesOf(plan);
    std::erase_if(others, [&](const Series& other) {
        const Storage& storage = plan.buffers[other.buffer].storage;
        return other == series || storage.type != own.type || storage.count() != own.count();
    });
    std::stable_partition(others.begin(), others.end(), [&](auto& other) { return other.buffer == series.buffer; });
    return others;
}

std::vector<FieldChoice> fieldChoices(const Storage& storage, PictureKind kind) {
    constexpr std::size_t mostOffered = 64;
    constexpr std::size_t mostCurves = 4;
    std::vector<Field> fields = Layout(storage.type).columns();
    fields.resize(std::min(fields.size(), mostOffered));
    std::vector<FieldChoice> choices;
    if (kind == PictureKind::Line && fields.size() > 1 && fields.size() <= mostCurves)
        choices.push_back({"all", fields});
    for (const FieldChoice& vector : vectorsIn(fields)) {
        if (kind == PictureKind::Image)
            addColourChoices(vector, storage, choices);
        if (kind == PictureKind::Points)
            addPointChoices(vector, choices);
    }
    if (kind == PictureKind::Points)
        return choices;
    for (const Field& field : fields)
        choices.push_back({field.name.empty() ? "grey" : field.name, {field}});
    for (const FieldChoice& vector : vectorsIn(fields))
        if (kind == PictureKind::Heat || kind == PictureKind::Histogram)
            choices.push_back({vector.name.empty() ? "length" : "length of " + vector.name, vector.fields});
    if (kind == PictureKind::Image && fields.size() == 1 && storage.type.size == 4 && !isFloating(fields[0].scalar))
        addColourChoices({"bytes", Layout(vectorType(Scalar::UChar, 4)).fields()}, storage, choices);
    return choices;
}

PictureChoice choosePicture(const Plan& plan, const Setup& setup, const Series& series, std::optional<PictureKind> kind,
                            std::vector<Field> fields) {
    const BufferPlan& buffer = plan.buffers.at(series.buffer);
    const PictureSetup& asked = setup.picture;
    const bool isNamed = asked.buffer == buffer.name || (asked.buffer.empty() && chooseSeries(plan, setup) == series);
    Sizes shape = shapeOf(plan, series.buffer);
    const PictureKind first = isNamed && asked.kind ? *asked.kind : suitedKind(buffer, series.role, shape);
    PictureChoice choice{series, kind.value_or(first), std::move(fields)};
    const bool isAsAsked = isNamed && choice.kind == first;

    const std::vector<FieldChoice> offered = fieldChoices(buffer.storage, choice.kind);
    std::vector<Field> usual = isAsAsked ? namedFields(buffer.storage, asked.fields, first) : std::vector<Field>();
    if (usual.empty() && offered.empty())
        refuse("{} cannot be drawn as {}.", buffer.name, pictureKindNames()[static_cast<std::size_t>(choice.kind)]);
    if (usual.empty())
        usual = offered[0].fields;
    if (choice.fields.empty())
        choice.fields = usual;

    if (choice.kind != PictureKind::Heat && choice.kind != PictureKind::Image)
        shape = {buffer.storage.count()};
    else if (shape.size() == 1)
        shape = squarest(shape[0]);
    shape.resize(3, 1);
    choice.volume = shape;
    if (isAsAsked && choice.fields == usual)
        choice.scale = planScale(setup);
    if (!choice.scale)
        choice.scale = naturalScale(choice);
    return choice;
}

Series chooseSeries(const Plan& plan, const Setup& setup) {
    const auto rank = [&](const BufferPlan& buffer) {
        return std::tuple(buffer.isWritten, buffer.expect && buffer.storage.count() > 1, buffer.storage.count(),
                          holdsEndResult(plan, &buffer - plan.buffers.data()));
    };
    const std::size_t buffer =
        setup.picture.buffer.empty()
            ? std::ranges::max_element(plan.buffers, {}, rank) - plan.buffers.begin()
            : within("The picture", {}, [&] { return indexOfBuffer(plan.buffers, setup.picture.buffer); });
    return {buffer, plan.buffers.at(buffer).isWritten ? Role::Present : Role::Start};
}

std::optional<GroupGrid> groupsOver(const Plan& plan, const PictureChoice& choice) {
    if (choice.kind == PictureKind::Histogram || choice.kind == PictureKind::Points)
        return std::nullopt;
    for (const LaunchPlan* launch : launchesOn(plan, choice.series.buffer)) {
        GroupGrid grid{launch->local.empty() ? launch->requiredGroup : constantSizes(launch->local),
                       constantSizes(launch->offset)};
        if (grid.size.empty() || contains(grid.size, 0U) || (launch->global.size() > 1) != (choice.volume[1] > 1))
            continue;
        grid.size.resize(2, 1);
        grid.offset.resize(2, 0);
        return grid;
    }
    return std::nullopt;
}

} // namespace kp
