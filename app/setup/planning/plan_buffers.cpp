#include "base/lists.h"
#include "data/number_text.h"
#include "setup/planning/planner.h"

namespace kp {
namespace {

/// Takes the data's shape, or holds it against the one that the buffer has.
void fitShape(Storage& storage, const Sizes& found, std::string_view what) {
    if (storage.shape.empty())
        storage.shape = found;
    const bool transposed = found.size() > 1 && found.size() == storage.shape.size() && found != storage.shape;
    if (storage.count() != product(found) || transposed)
        refuse("The shape is {}, but {} {}.", describe(storage.type, storage.shape), what,
               describe(storage.type, found));
}

Recipe::Listed planValues(const Strings& terms, const Layout& layout, const Scope& scope, Storage& storage) {
    const std::vector<Field>& fields = layout.fields();
    if (terms.empty() || terms.size() % fields.size() != 0)
        refuse("{} do not make whole elements of {}, which holds {}.", counted(terms.size(), "value"),
               layout.type().name, fields.size());
    fitShape(storage, {terms.size() / fields.size()}, "the values make");
    Bytes bytes(storage.byteSize());
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Field& field = fields[index % fields.size()];
        try {
            storeText(field, terms[index], scope, &bytes[index / fields.size() * layout.size() + field.offset]);
        } catch (const Failure& failure) {
            refuse("At {}: {}", cellName("", index / fields.size(), field), failure.message.text);
        }
    }
    return {std::move(bytes)};
}

Recipe::Listed planText(const std::string& text, Storage& storage) {
    if (text.empty() || text.size() % storage.type.size != 0)
        refuse("The text's {} do not make whole elements of {}.", counted(text.size(), "byte"), storage.type.name);
    fitShape(storage, {text.size() / storage.type.size}, "the text makes");
    const auto bytes = asBytes(text);
    return {{bytes.begin(), bytes.end()}};
}

Recipe::File planFile(Planning& planning, const Data& data, Storage& storage) {
    const InspectFile request{
        planning.project.resolve(data.text), storage.type, {data.file, storage.shape.empty() ? 0 : storage.count()}};
    const FileFacts facts = planning.inspect(request);
    fitShape(storage, facts.shape, data.text + " holds");
    for (const std::string& note : facts.notes)
        planning.messages.push_back({Severity::Note, data.text + ": " + note});
    return {request.path, facts.stamp, request.hints};
}

Recipe::Formula planFill(const std::string& text, const Layout& layout, Scope scope,
                         const std::vector<BufferPlan>& buffers) {
    scope.buffers = namesOf(buffers);
    for (const Field& field : layout.fields())
        for (const Enumerator& enumerator : field.enumerators)
            scope.constants.emplace(enumerator.name, Number::whole(enumerator.value));
    return {compile(text, fillScope(std::move(scope)))};
}

Recipe::Random planRandom(const Data& data, const std::string& name, const Scope& scope) {
    // Without a seed the name gives one, so that two buffers do not get the same numbers.
    std::uint64_t seed = 0;
    for (const char c : name)
        seed = seed * 131 + static_cast<unsigned char>(c);
    if (!data.seed.empty())
        seed = within("seed", {}, [&] { return evaluate(data.seed, scope).asCount(); });
    return {evaluate(data.terms.at(0), scope), evaluate(data.terms.at(1), scope), seed};
}

Recipe::EndOfBuffer planOtherBuffer(const std::string& name, Storage& storage, const std::vector<BufferPlan>& buffers) {
    const std::size_t index = indexOfBuffer(buffers, name);
    const Storage& other = buffers[index].storage;
    if (other.count() != storage.count() || other.type.size != storage.type.size ||
        Layout(other.type).fields() != Layout(storage.type).fields())
        refuse("It is {}, but {} is {}.", describe(storage.type, storage.shape), name,
               describe(other.type, other.shape));
    return {index};
}

std::vector<Patch> planEdits(const Data& data, const Layout& layout, const Scope& scope, const Storage& storage) {
    std::vector<Patch> patches;
    for (const auto& [cell, text] : data.edits) {
        const Field* field = findNamed(layout.columns(), cell.field);
        if (!field || cell.element >= storage.count())
            throw Failure(Status::Invalid,
                          fmt::format("A cell was edited at {}, which {} does not have.",
                                      cellName("", cell.element, {cell.field}), describe(storage.type, storage.shape)));
        patches.push_back({cell.element * layout.size() + field->offset, Bytes(sizeOf(field->scalar))});
        storeText(*field, text, scope, patches.back().bytes.data());
    }
    return patches;
}

Tolerance planTolerance(const Expected& expected, const Scope& scope) {
    const auto limit = [&](const std::string& term) -> std::optional<double> {
        if (term.empty())
            return std::nullopt;
        const double value = evaluate(term, scope).real();
        if (!(value >= 0))
            refuse("A tolerance cannot be {}.", term);
        return value;
    };
    return {expected.ulp.empty() ? std::nullopt : std::optional(evaluate(expected.ulp, scope).asCount()),
            limit(expected.rtol), limit(expected.atol)};
}

BufferPlan planBuffer(Planning& planning, const Buffer& buffer, Storage storage) {
    const Project& project = planning.project;
    within("shape", project.locate(buffer.shape.origin), [&] {
        storage.shape = mapped(buffer.shape.terms,
                               [&](const std::string& term) { return evaluate(term, planning.scope).asCount(); });
        if (contains(storage.shape, 0U))
            refuse("A buffer needs at least one element.");
        if (product(storage.shape) > UINT64_MAX / 4 / storage.type.size)
            fail(Status::Unsupported, "{} is more than any memory holds.", describe(storage.type, storage.shape));
    });
    if (!buffer.shape.given() && !buffer.init.hasOwnSize())
        refuse("It needs a shape, or values, text or a file to take one from.");
    Recipe init = planData(planning, buffer.init, buffer.name, storage);
    if (storage.format && std::ssize(storage.shape) > storage.imageDimensions)
        refuse("The shape is {}, but the image has {}.", describe(storage.shape),
               counted(storage.imageDimensions, "dimension"));
    return {.name = buffer.name,
            .storage = std::move(storage),
            .init = std::move(init),
            .isText = buffer.init.kind == Data::Kind::Text,
            .lacksInit = buffer.init == Data(),
            .where = project.locate(buffer.origin)};
}

Fix removal(const std::string& name) {
    return {"Remove " + name + " from the setup", Fix::RemoveBuffer{name}};
}

} // namespace

Recipe planData(Planning& planning, const Data& data, const std::string& name, Storage& storage,
                const std::vector<BufferPlan>& buffers) {
    return within("", planning.project.locate(data.origin), [&] {
        const Layout layout(storage.type);
        Recipe recipe;
        switch (data.kind) {
        case Data::Kind::Zeros: break;
        case Data::Kind::Values: recipe.base = planValues(data.terms, layout, planning.scope, storage); break;
        case Data::Kind::Fill: recipe.base = planFill(data.terms.at(0), layout, planning.scope, buffers); break;
        case Data::Kind::Random: recipe.base = planRandom(data, name, planning.scope); break;
        case Data::Kind::Text: recipe.base = planText(data.text, storage); break;
        case Data::Kind::File: recipe.base = planFile(planning, data, storage); break;
        case Data::Kind::Buffer: recipe.base = planOtherBuffer(data.text, storage, buffers); break;
        }
        recipe.patches = planEdits(data, layout, planning.scope, storage);
        return recipe;
    });
}

std::vector<BufferPlan> planBuffers(Planning& planning) {
    const Project& project = planning.project;
    const std::map<std::string, Storage> storages = storagesOf(project, planning.analysis);
    std::vector<BufferPlan> buffers;
    for (const Buffer& buffer : project.setup.buffers) {
        const Location where = project.locate(buffer.origin);
        if (const auto storage = storages.find(buffer.name); storage != storages.end())
            buffers.push_back(
                within("Buffer " + buffer.name, where, [&] { return planBuffer(planning, buffer, storage->second); }));
        else
            planning.messages.push_back({Severity::Warning,
                                         fmt::format("No step uses the buffer {}.", buffer.name),
                                         where,
                                         {removal(buffer.name)}});
    }
    for (const Expected& expected : project.setup.expect) {
        const Location where = project.locate(expected.data.origin);
        if (!storages.contains(expected.name) && findNamed(project.setup.buffers, expected.name))
            throw Failure(Status::Invalid,
                          fmt::format("The buffer {} has expected values, but no step uses it.", expected.name), where,
                          {removal(expected.name)});
        within("Expected values of " + expected.name, where, [&] {
            BufferPlan& buffer = buffers[indexOfBuffer(buffers, expected.name)];
            buffer.expect = {planData(planning, expected.data, expected.name, buffer.storage, buffers),
                             planTolerance(expected, planning.scope), where};
            buffer.isText |= expected.data.kind == Data::Kind::Text;
        });
    }
    return buffers;
}

} // namespace kp
