#include "base/failure.h"
#include "data/expressions/block_evaluator.h"
#include "data/fills/fills.h"
#include "data/vectorised.h"

#include <cmath>
#include <limits>

namespace kp {
namespace {

enum Variable : std::size_t { Index, X, Y, Z, Lane, VariableCount };

/// False if a value does not plainly fit, which leaves the verdict to exact arithmetic.
template <class T>
bool storeBlock(const Block& values, std::size_t count, std::byte* to, std::size_t stride) {
    const auto lowest = static_cast<double>(std::numeric_limits<T>::lowest());
    const auto highest = static_cast<double>(std::numeric_limits<T>::max());
    return vectorised<T>(stride, [=, from = values.data()](auto step) {
        std::int64_t misfit = 0;
        for (std::size_t k = 0; k < count; ++k) {
            const T value = roundedTo<T>(std::min(std::max(from[k], lowest), highest));
            if constexpr (std::is_integral_v<T>)
                misfit |= static_cast<double>(value) == from[k] ? 0 : -1;
            else if constexpr (sizeof(T) == 2)
                misfit |= std::abs(from[k]) <= highest ? 0 : -1;
            storeAs(value, to + k * step);
        }
        return misfit == 0;
    });
}

/// One lane of the elements in `span`; false if there are no such.
bool loadBlock(const Elements& source, Range span, std::size_t lane, Block& values) {
    if (span.end() > source.count() || lane >= source.layout().fields().size())
        return false;
    const Field& field = source.layout().fields()[lane];
    const Piece piece(source, span);
    return visitScalar(field.scalar, [&]<class T>(T) {
        return withStride<T>(source.layout().size(), [&, from = piece.data() + field.offset](auto stride) {
            return assignEach(values, span.count,
                              [=](std::size_t k) { return static_cast<double>(loadAs<T>(from + k * stride)); });
        });
    });
}

class Formula final : public Elements {
public:
    Formula(Layout layout, Sizes shape, Expression formula, std::vector<SharedElements> buffers, Strings names)
        : Elements(std::move(layout), std::move(shape)), m_formula(std::move(formula)), m_buffers(std::move(buffers)),
          m_names(std::move(names)), m_width(this->shape()[0]),
          m_height(this->shape().size() > 1 ? this->shape()[1] : 1) {}

    void copy(Range range, std::byte* to) const override {
        const std::size_t stride = layout().size();
        if (layout().hasPadding())
            std::memset(to, 0, range.count * stride);
        if (m_formula.isConstant())
            return repeatFirst(range, to);
        for (std::uint64_t first = range.first; first < range.end(); first += blockLength, to += blockLength * stride) {
            const Range block{first, std::min<std::uint64_t>(blockLength, range.end() - first)};
            for (std::size_t lane = 0; lane < layout().fields().size(); ++lane)
                if (!fillQuickly(block, lane, to))
                    fillExactly(block, lane, to);
        }
    }

private:
    void repeatFirst(Range range, std::byte* to) const {
        for (const Field& field : layout().fields())
            m_formula.value.store(field.scalar, to + field.offset);
        const std::size_t size = range.count * layout().size();
        for (std::size_t done = layout().size(); done < size; done *= 2)
            std::memcpy(to + done, to, std::min(done, size - done));
    }

    std::uint64_t valueOf(std::size_t variable, std::uint64_t element, std::size_t lane) const {
        switch (variable) {
        case Index: return element;
        case X: return element % m_width;
        case Y: return element / m_width % m_height;
        case Z: return element / m_width / m_height;
        default: return lane;
        }
    }

    /// A buffer of scalars serves every lane.
    std::size_t laneIn(std::size_t buffer, std::size_t lane) const {
        return m_buffers[buffer]->layout().fields().size() == 1 ? 0 : lane;
    }

    void fillVariable(std::size_t variable, Range block, std::size_t lane, Block& values) const {
        const double slope = variable == Index || variable == X;
        for (std::uint64_t done = 0; done < block.count;) {
            const std::uint64_t element = block.first + done;
            const auto row = static_cast<int>(std::min(block.count - done, m_width - element % m_width));
            const auto start = static_cast<double>(valueOf(variable, element, lane));
            vectorised([=, to = &values[done]] {
                for (int k = 0; k < row; ++k)
                    to[k] = start + slope * k;
            });
            done += row;
        }
    }

    bool gather(std::size_t buffer, std::size_t lane, std::size_t count, Block& values) const {
        const Elements& source = *m_buffers[buffer];
        std::array<std::int64_t, blockLength> indices; // NOLINT: filled below
        std::int64_t least = std::numeric_limits<std::int64_t>::max();
        std::int64_t greatest = 0;
        bool whole = true;
        for (std::size_t k = 0; k < count; ++k) {
            indices[k] = static_cast<std::int64_t>(values[k]);
            whole &= static_cast<double>(indices[k]) == values[k];
            least = std::min(least, indices[k]);
            greatest = std::max(greatest, indices[k]);
        }
        if (!whole || least < 0 || greatest >= Wide{source.count()} || lane >= source.layout().fields().size())
            return false;

        const Field& field = source.layout().fields()[lane];
        const std::size_t stride = source.layout().size();
        const Range span{static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(greatest - least + 1)};
        return visitScalar(field.scalar, [&]<class T>(T) {
            if (span.count <= 16 * blockLength) {
                const Piece piece(source, span);
                return assignEach(values, count, [&, first = piece.data() + field.offset](std::size_t k) {
                    return static_cast<double>(loadAs<T>(first + (indices[k] - least) * stride));
                });
            }
            Bytes one(stride);
            return assignEach(values, count, [&](std::size_t k) {
                source.copy({static_cast<std::uint64_t>(indices[k]), 1}, one.data());
                return static_cast<double>(loadAs<T>(one.data() + field.offset));
            });
        });
    }

    bool fillQuickly(Range block, std::size_t lane, std::byte* to) const {
        const BlockEvaluator evaluator{
            block.count, [&](std::size_t variable, Block& values) { fillVariable(variable, block, lane, values); },
            [&](std::size_t buffer, const Expression& index, Block& values) {
                if (index.op == Expression::Op::Variable && index.slot == Index)
                    return loadBlock(*m_buffers[buffer], block, laneIn(buffer, lane), values);
                return evaluator.evaluate(index, values) && gather(buffer, laneIn(buffer, lane), block.count, values);
            }};
        Block values;
        const Field& field = layout().fields()[lane];
        return evaluator.evaluate(m_formula, values) && visitScalar(field.scalar, [&]<class T>(T) {
                   return storeBlock<T>(values, block.count, to + field.offset, layout().size());
               });
    }

    void fillExactly(Range block, std::size_t lane, std::byte* to) const {
        std::array<Number, VariableCount> variables;
        const Bindings bindings{variables, [&](std::size_t buffer, const Number& index, const auto& chosenLane) {
                                    return m_buffers[buffer]->at(
                                        m_names[buffer], index,
                                        chosenLane.value_or(Number::whole(laneIn(buffer, lane))));
                                }};
        const Field& field = layout().fields()[lane];
        for (std::uint64_t element = block.first; element < block.end(); ++element, to += layout().size()) {
            for (std::size_t variable = 0; variable < VariableCount; ++variable)
                variables[variable] = Number::whole(valueOf(variable, element, lane));
            try {
                evaluate(m_formula, bindings).store(field.scalar, to + field.offset);
            } catch (const Failure& failure) {
                refuse("At i = {}: {}", element, failure.message.text);
            }
        }
    }

    Expression m_formula;
    std::vector<SharedElements> m_buffers;
    Strings m_names;
    std::uint64_t m_width;
    std::uint64_t m_height;
};

} // namespace

Scope fillScope(Scope scope) {
    scope.variables = {"i", "x", "y", "z", "lane"};
    return scope;
}

SharedElements formulaFill(Layout layout, Sizes shape, Expression formula, std::vector<SharedElements> buffers,
                           Strings bufferNames) {
    return std::make_shared<Formula>(std::move(layout), std::move(shape), std::move(formula), std::move(buffers),
                                     std::move(bufferNames));
}

} // namespace kp
