#include "base/lists.h"
#include "setup/planning/planner.h"

namespace kp {
namespace {

/// The buffer whose results are this one's expected values.
std::optional<std::size_t> modelOf(const BufferPlan& buffer) {
    const auto* other = buffer.expect ? std::get_if<Recipe::EndOfBuffer>(&buffer.expect->recipe.base) : nullptr;
    return other ? std::optional(other->buffer) : std::nullopt;
}

void requireIndependentModel(const Plan& plan, std::size_t buffer, std::size_t model) {
    const std::string& name = plan.buffers[buffer].name;
    const std::string& modelName = plan.buffers[model].name;
    if (model == buffer)
        refuse("A buffer always matches itself. Name another, or for its starting values write fill = \"{}(i)\".",
               name);
    if (contains(plan.swapGroupOf(buffer), model))
        refuse("{0} is swapped with {1}, so it holds only the same steps' results of another pass. Name a buffer that "
               "is not swapped with {1}, or for starting values write fill = \"{0}(i)\".",
               modelName, name);
    std::optional<std::size_t> next = model;
    for (std::size_t hops = 0; next && hops < plan.buffers.size(); ++hops, next = modelOf(plan.buffers[*next]))
        if (next == buffer)
            refuse("They come from {}, whose own lead back to {}. Take one expectation out of the circle, so that its "
                   "buffer is the reference.",
                   modelName, name);
}

} // namespace

void requireIndependentExpectations(const Plan& plan) {
    for (std::size_t index = 0; index < plan.buffers.size(); ++index) {
        const BufferPlan& buffer = plan.buffers[index];
        if (const std::optional<std::size_t> model = modelOf(buffer))
            within("Expected values of " + buffer.name, buffer.expect->where,
                   [&] { requireIndependentModel(plan, index, *model); });
    }
}

} // namespace kp
