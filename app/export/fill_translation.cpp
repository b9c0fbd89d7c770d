#include "export/fill_translation.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "workers/remote_elements.h"

#include <atomic>
#include <cmath>

namespace kp {
namespace {

/// Each field of a struct takes a line of code.
constexpr std::size_t maxFields = 64;

bool storesAs(const HostValue& value, Scalar scalar, const std::byte* wanted) {
    return visitScalar(scalar, [&]<class T>(T) {
        if constexpr (std::is_integral_v<T>) {
            return value.whole == loadAs<T>(wanted);
        } else {
            const auto a = static_cast<double>(roundedTo<T>(value.real));
            const auto b = static_cast<double>(loadAs<T>(wanted));
            return a == b || (std::isnan(a) && std::isnan(b));
        }
    });
}

/// Holds translations against Kernelpad's own values.
class FillJudge {
public:
    FillJudge(const HostProgram& program, const Storage& storage, const Expression& planned)
        : m_starts(program.plan.buffers.size()), m_startBytes(m_starts.size()), m_stop(program.stop) {
        forEachNode(planned, [&](const Expression& node) {
            if (node.op != Expression::Op::Element || m_starts[node.slot])
                return;
            const RemoteElements start(program.job.outcome().runner, program.plan, node.slot, Role::Start);
            for (const Range& piece : start.pieces())
                append(m_startBytes[node.slot], start.read(piece));
            m_starts[node.slot] =
                std::make_shared<StoredElements>(start.layout(), start.shape(), m_startBytes[node.slot]);
        });
        m_values = formulaFill(Layout(storage.type), storage.shape, planned, m_starts, namesOf(program.plan.buffers));
    }

    bool accepts(const HostExpression& translation, Range lanes) const {
        const std::vector<Range> pieces = m_values->pieces();
        std::atomic<bool> agrees = true;
        parallelFor(pieces.size(), [&](std::uint64_t index) {
            if (m_stop.stop_requested())
                refuse("The export was stopped.");
            if (agrees && !accepts(translation, lanes, pieces[index]))
                agrees = false;
        });
        return agrees;
    }

private:
    const std::byte* number(std::size_t buffer, std::uint64_t index, std::uint64_t lane) const {
        const Layout& layout = m_starts[buffer]->layout();
        return index < m_starts[buffer]->count() && lane < layout.fields().size()
                   ? &m_startBytes[buffer][index * layout.size() + layout.fields()[lane].offset]
                   : nullptr;
    }

    bool accepts(const HostExpression& translation, Range lanes, Range range) const {
        const Piece wanted(*m_values, range);
        const Layout& layout = m_values->layout();
        const auto width = static_cast<std::int64_t>(m_values->shape()[0]);
        const auto height = static_cast<std::int64_t>(m_values->shape().size() > 1 ? m_values->shape()[1] : 1);
        std::array<std::int64_t, 5> variables{};
        const HostBindings bindings{variables, std::bind_front(&FillJudge::number, this)};
        for (std::uint64_t k = 0; k < range.count; ++k) {
            const auto i = static_cast<std::int64_t>(range.first + k);
            variables = {i, i % width, i / width % height, i / width / height};
            for (std::uint64_t lane = lanes.first; lane < lanes.end(); ++lane) {
                variables.back() = static_cast<std::int64_t>(lane);
                const Field& field = layout.fields()[lane];
                const std::optional<HostValue> value = hostValueOf(translation, bindings);
                if (!value || !storesAs(*value, field.scalar, wanted.data() + k * layout.size() + field.offset))
                    return false;
            }
        }
        return true;
    }

    std::vector<SharedElements> m_starts;
    std::vector<Bytes> m_startBytes;
    std::stop_token m_stop;
    SharedElements m_values;
};

} // namespace

std::optional<std::vector<HostExpression>> translateFill(const HostProgram& program, std::size_t buffer,
                                                         const std::string& text, const Expression& planned) {
    const Storage& storage = program.plan.buffers[buffer].storage;
    const std::vector<Field> fields = Layout(storage.type).fields();
    if (fields.size() > maxFields)
        return std::nullopt;
    HostScope scope{program.scope.symbols, &program.plan.buffers};
    const Strings variables = fillScope({}).variables;
    for (std::size_t slot = 0; slot < variables.size(); ++slot)
        scope.symbols[variables[slot]] = slot <= storage.shape.size()
                                             ? HostExpression::variable(variables[slot], slot, true)
                                             : HostExpression::literal({});

    const FillJudge judge(program, storage, planned);
    std::vector<HostExpression> chosen;
    for (const Range& lanes : cut({0, fields.size()}, storage.type.kind == Type::Kind::Vector ? fields.size() : 1)) {
        scope.symbols["lane"] = lanes.count > 1 ? HostExpression::variable("lane", variables.size() - 1)
                                                : HostExpression::literal(Number::whole(lanes.first));
        const auto translations = translationsOf(text, planned, scope, kindOf(fields[lanes.first].scalar));
        const auto right = std::ranges::find_if(translations, [&](auto& each) { return judge.accepts(each, lanes); });
        if (right == translations.end())
            return std::nullopt;
        chosen.push_back(*right);
    }
    return chosen;
}

} // namespace kp
