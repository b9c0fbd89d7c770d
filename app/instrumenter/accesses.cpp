#include "base/lists.h"
#include "instrumenter/function_writer.h"

#include <numeric>

namespace kp {

MemoryUse FunctionWriter::useOf(const Lvalue& place) {
    MemoryUse use = place.memory;
    use.address = temporary("size_t");
    m_code.line("{} = (size_t)&{};", use.address, place.text);
    use.unit = m_types.sizeOf(laneTypeOf(place.whole));
    use.lanes = place.lanes;
    if (use.lanes.empty()) {
        use.lanes.resize(lanesOf(place.whole));
        std::iota(use.lanes.begin(), use.lanes.end(), 0);
    }
    for (unsigned& lane : use.lanes) // The upper half of three lanes names one that is not there.
        lane = std::min(lane, lanesOf(place.whole) - 1);
    return use;
}

MemoryUse FunctionWriter::useThrough(const Operand& pointer, QualType type, const std::string& offset, unsigned lanes) {
    MemoryUse use = useOf(pointee(pointer, type, offset));
    if (!type->getPointeeType()->isVectorType()) {
        use.lanes.resize(lanes);
        std::iota(use.lanes.begin(), use.lanes.end(), 0);
    }
    return use;
}

std::size_t FunctionWriter::accessSite(const Stmt& node, unsigned kind, const MemoryUse& use) {
    const Kind plain = kind & KP_WRITE ? Kind::Write : Kind::Read;
    return m_sites.addSite(node, kind & KP_ATOMIC ? Kind::Atomic : plain, {}, use.alignment);
}

std::string FunctionWriter::allowance(const MemoryUse& use, std::size_t site, unsigned kind) {
    if (use.isInside)
        return "true";
    const auto [first, last] = std::ranges::minmax(use.lanes);
    if (!use.pointer.empty() && use.origin.starts_with("kp_") && std::ranges::all_of(use.origin, isWordCharacter))
        m_code.line("KP_SETTLE({}, {}, {}, {});", site, use.origin, flagOf(use.reach), use.address);
    Strings tests{fmt::format("kp_allows(kp, {}, {}, {}, {} + {}, {}, {})", site, flagOf(use.reach), use.origin,
                              use.address, first * use.unit, (last - first + 1) * use.unit, kind)};
    if (m_facts.castsPointers() && use.alignment > 1)
        tests.push_back(
            fmt::format("kp_aligned(kp, {}, {}, (size_t){}, {})", site, use.origin, use.pointer, use.alignment));
    for (const auto& [index, length] : use.rows)
        tests.push_back(fmt::format("kp_in_row(kp, {}, {}, {}, {})", site, use.origin, index, length));
    return join(tests, " && ");
}

void FunctionWriter::count(const Stmt& node, PointerReach reach, const std::string& origin, unsigned kind) {
    const bool isHot = !m_isKernel || std::ranges::any_of(m_targets, &JumpTarget::isLoop);
    for (const bool isStore : {false, true}) {
        if (reach == PointerReach::Private ||
            !(kind & (isStore ? KP_WRITE | KP_ATOMIC : KP_READ | KP_PEEK | KP_ATOMIC)))
            continue;
        const std::size_t counter = m_sites.counterOf(node, reach == PointerReach::Local) + isStore;
        if (reach == PointerReach::Generic)
            m_code.line("kp_count_generic(kp, {}, {}, {});", origin, counter, m_sites.counterOf(node, true) + isStore);
        else if (const auto hot = isHot ? m_sites.hotCounterOf(counter) : std::nullopt)
            m_code.line("KP_COUNT_HOT({});", *hot);
        else
            m_code.line("kp_count(kp, {}, 1);", counter);
    }
}

std::string FunctionWriter::touch(const MemoryUse& use, std::size_t site, const Stmt& node, unsigned kind,
                                  const std::string& written, const std::string& copy) {
    const bool canBeUnset =
        kind != KP_WRITE && use.reach != PointerReach::Global && use.reach != PointerReach::Constant;
    const std::string unset = canBeUnset ? temporary("uint") : "";
    const std::set<unsigned> lanes(use.lanes.begin(), use.lanes.end());
    // Each run of neighbouring lanes is one access.
    for (const unsigned first : lanes) {
        if (first > 0 && lanes.contains(first - 1))
            continue;
        unsigned length = 1;
        while (lanes.contains(first + length))
            ++length;
        const std::string noted =
            fmt::format("kp_touch_{}(kp, {}, {}, {} + {}, {}, {}, {}, {}, {})",
                        m_isQuiet && use.reach == PointerReach::Local ? "quiet_local" : kp::nameOf(use.reach), site,
                        use.origin, use.address, first * use.unit, use.unit, length, kind, copy,
                        written.empty() ? "0" : "KP_VALUE(" + written + ")");
        canBeUnset ? m_code.line("{} {} {} << {};", unset, first == *lanes.begin() ? "=" : "|=", noted, first)
                   : m_code.line("{};", noted);
    }
    count(node, use.reach, use.origin, kind);
    return use.lanes.back() + 1 == use.lanes.size() && std::ranges::is_sorted(use.lanes) &&
                   lanes.size() == use.lanes.size()
               ? unset
               : swizzledMask(unset, use.lanes);
}

std::string FunctionWriter::reportUnlessAnySet(const MemoryUse& use, std::size_t site, const std::string& unset) {
    if (unset.empty())
        return {};
    std::string rest = use.lanes.size() > 1 ? temporary("uint") : "";
    m_code.line("{}kp_unless_all_unset(kp, {}, {}, {}, {}, {});", rest.empty() ? "" : rest + " = ", site, use.origin,
                use.address, unset, use.lanes.size());
    return rest;
}

std::string FunctionWriter::loadThrough(const Lvalue& place, const Stmt& node, const std::string& copy) {
    std::string result = temporary(place.whole);
    const MemoryUse use = useOf(place);
    const std::size_t site = accessSite(node, KP_READ, use);
    m_code.line("if ({}) {{", allowance(use, site, KP_READ));
    reportUnlessAnySet(use, site, touch(use, site, node, KP_READ, {}, copy));
    m_code.line("{} = {};\n}}", result, place.text);
    return result;
}

void FunctionWriter::storeThrough(const Lvalue& place, const std::string& stored, const Stmt& node,
                                  const std::string& copy) {
    const MemoryUse use = useOf(place);
    const std::size_t site = accessSite(node, KP_WRITE, use);
    m_code.line("if ({}) {{", allowance(use, site, KP_WRITE));
    touch(use, site, node, KP_WRITE, stored, copy);
    m_code.line("{} = {};\n}}", place.text, stored);
}

} // namespace kp
