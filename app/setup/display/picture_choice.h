#pragma once

#include "setup/display/plan_series.h"
#include "setup/setup.h"

namespace kp {

/// A way to take numbers from a buffer's elements, such as "RGBA" or "length of velocity".
struct FieldChoice {
    std::string name;
    std::vector<Field> fields;
};

/// A series, and how it is drawn.
struct PictureChoice {
    Series series;
    PictureKind kind = PictureKind::Line;
    std::vector<Field> fields;
    Sizes volume{1, 1, 1}; ///< Width, height and depth, even of a buffer with fewer dimensions.
    std::optional<Interval> scale;

    bool operator==(const PictureChoice&) const = default;
};

/// The work-groups of a launch, laid over a picture with one work-item to a cell.
struct GroupGrid {
    Sizes size;
    Sizes offset;
};

/// Those that `series` can be subtracted from, the likeliest first.
std::vector<Series> counterpartsOf(const Plan& plan, const Series& series);

/// The likeliest first. None if the elements cannot be drawn in that way.
std::vector<FieldChoice> fieldChoices(const Storage& storage, PictureKind kind);

/// What the setup asks for, where it speaks of this series' buffer; otherwise what suits the data.
PictureChoice choosePicture(const Plan& plan, const Setup& setup, const Series& series,
                            std::optional<PictureKind> kind = {}, std::vector<Field> fields = {});
/// The series to show first. Refuses a setup that names no buffer of the plan.
Series chooseSeries(const Plan& plan, const Setup& setup);

/// Nothing if no launch on the buffer has a fixed group size in as many dimensions.
std::optional<GroupGrid> groupsOver(const Plan& plan, const PictureChoice& choice);

} // namespace kp
