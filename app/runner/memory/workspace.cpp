#include "runner/memory/workspace.h"

#include "base/lists.h"
#include "base/process.h"
#include "base/stopwatch.h"
#include "runner/memory/overrun_report.h"

namespace kp {
namespace {

/// Most fills that go wrong do so at an end, which can be tried before anything is allocated.
void tryEnds(const Elements& elements) {
    elements.read({0, 1});
    elements.read({elements.count() - 1, 1});
}

std::string initOf(const BufferPlan& buffer) {
    return "Buffer " + buffer.name;
}

std::string expectationOf(const BufferPlan& buffer) {
    return "Expected values of " + buffer.name;
}

void copyBuffer(const Device& device, const cl::Memory& from, const cl::Memory& to, std::size_t size) {
    device.queue.enqueueCopyBuffer(cl::Buffer(from(), true), cl::Buffer(to(), true), 0, 0, size);
}

} // namespace

FileFacts Workspace::inspect(const InspectFile& request) {
    const FileCache::Entry& entry = m_files.open(request);
    return {entry.file.elements->shape(), entry.stamp, entry.file.notes};
}

void Workspace::load(Plan plan) {
    std::vector<Slot> slots(plan.buffers.size());
    std::uint64_t held = 0;
    for (const Slot& slot : m_slots)
        held += slot.memory ? slot.memory->byteSize() : 0;
    checkCapacity(m_device, plan.buffers, held);

    for (std::size_t index = 0; index < slots.size(); ++index) {
        const BufferPlan& buffer = plan.buffers[index];
        const BufferPlan* old = findNamed(m_plan.buffers, buffer.name);
        Slot& slot = slots[index];
        if (old && old->storage == buffer.storage)
            slot = m_slots[old - m_plan.buffers.data()];
        if (slot.start && old->init == buffer.init)
            continue;
        within(initOf(buffer), buffer.where, [&] {
            slot.start = elementsOf(buffer.init, buffer.storage, m_files);
            tryEnds(*slot.start);
        });
        slot.holdsStart = false;
        slot.startChanged = true;
        slot.keptStart = cl::Buffer();
        slot.summary.reset();
    }

    const auto starts = mapped(slots, [](const Slot& slot) { return slot.start; });
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const BufferPlan& buffer = plan.buffers[index];
        slots[index].wanted = nullptr;
        if (buffer.expect && !std::holds_alternative<Recipe::EndOfBuffer>(buffer.expect->recipe.base))
            within(expectationOf(buffer), buffer.expect->where, [&] {
                slots[index].wanted =
                    elementsOf(buffer.expect->recipe, buffer.storage, m_files, starts, namesOf(plan.buffers));
                tryEnds(*slots[index].wanted);
            });
    }
    forgetMatches();
    m_slots = std::move(slots);
    m_plan = std::move(plan);
    m_files.forgetUnused();
}

void Workspace::prepare(Run::From from) {
    forgetMatches();
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        const BufferPlan& buffer = m_plan.buffers[index];
        Slot& slot = m_slots[index];
        if (slot.memory && (slot.holdsStart || from == Run::From::Present))
            continue;
        within(initOf(buffer), buffer.where, [&] {
            callingDriver([&] {
                if (slot.memory && slot.keptStart())
                    return copyBuffer(m_device, slot.keptStart, slot.memory->handle(), slot.memory->byteSize());
                // Taken out meanwhile, so that a failed fill leaves no half-filled memory on show.
                std::shared_ptr<DeviceMemory> memory = std::move(slot.memory);
                if (!memory)
                    memory = buffer.storage.format ? allocateImage(m_device, buffer.storage)
                                                   : allocateBuffer(m_device, buffer, m_allocations++);
                memory->fill(*slot.start);
                slot.memory = std::move(memory);
            });
        });
        slot.holdsStart = true;
        slot.startChanged = false;
    }
    m_device.queue.finish();
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        m_slots[index].memory->setNames({m_plan.buffers[index].name});
        m_slots[index].writtenAs.clear();
        m_slots[index].isSwapped = false;
    }
}

void Workspace::keepStarts() {
    const std::uint64_t total = m_plan.byteSize();
    // Other runners may be holding the same buffers.
    if (total > m_device.info.globalMemory / 16 || (m_device.usesHostMemory && total > availableMemory() / 4))
        return;
    prepare(Run::From::Init);
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        Slot& slot = m_slots[index];
        if (slot.keptStart() || m_plan.buffers[index].storage.format)
            continue;
        cl::Buffer copy(m_device.context, CL_MEM_READ_WRITE, slot.memory->byteSize());
        copyBuffer(m_device, slot.memory->handle(), copy, slot.memory->byteSize());
        slot.keptStart = std::move(copy);
    }
}

Transfers Workspace::timeTransfers() {
    prepare(Run::From::Present);
    Transfers times;
    for (const Slot& slot : m_slots) {
        DeviceMemory& memory = *slot.memory;
        Bytes bytes(memory.byteSize());
        memory.copy(memory.pieces().front(), bytes.data()); // A first read also allocates what reads go through.
        const Stopwatch readback;
        memory.copy({0, memory.count()}, bytes.data());
        times.readbackMilliseconds += readback.milliseconds();
        const StoredElements contents(memory.layout(), memory.shape(), std::move(bytes));
        const Stopwatch upload;
        memory.fill(contents);
        m_device.queue.finish();
        times.uploadMilliseconds += upload.milliseconds();
    }
    return times;
}

const cl::Memory& Workspace::lend(std::size_t buffer, const Parameter& parameter) {
    Slot& slot = m_slots[buffer];
    slot.holdsStart = false;
    if (parameter.isWritten && !contains(slot.writtenAs, buffer))
        slot.writtenAs.push_back(buffer);
    return slot.memory->handle();
}

void Workspace::exchange(std::size_t first, std::size_t second) {
    for (const std::size_t buffer : {first, second}) {
        Slot& slot = m_slots[buffer];
        slot.holdsStart = false;
        // Launches lag behind swaps, so only those before the first can be told apart, by waiting for them once.
        if (m_device.info.type == DeviceType::Cpu && !slot.isSwapped) {
            m_device.queue.finish();
            slot.memory->setNames(namesAt(m_plan.swapGroupOf(buffer)));
        }
        slot.isSwapped = true;
    }
    std::swap(m_slots[first].memory, m_slots[second].memory);
    std::swap(m_slots[first].writtenAs, m_slots[second].writtenAs);
}

void Workspace::checkGuards(RunResult& result) {
    std::vector<NamedOverrun> overruns;
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        Slot& slot = m_slots[index];
        if (slot.holdsStart)
            continue;
        std::ranges::sort(slot.writtenAs);
        for (const Overrun& overrun : slot.memory->checkGuards()) {
            const auto suspects = slot.writtenAs.empty() ? m_plan.swapGroupOf(index) : slot.writtenAs;
            overruns.push_back({overrun, namesAt(suspects), slot.memory->count()});
            result.memorySuspect |= overrun.reachedEdge;
        }
    }
    append(result.faults, describeOverruns(std::move(overruns)));
}

Strings Workspace::namesAt(const std::vector<std::size_t>& buffers) const {
    return mapped(buffers, [this](std::size_t buffer) { return m_plan.buffers[buffer].name; });
}

bool Workspace::isUntouched(std::size_t buffer) const {
    return m_slots[buffer].holdsStart || !m_slots[buffer].memory;
}

bool Workspace::isAsExpected(std::size_t buffer) const {
    const auto match = matchOf(buffer);
    const auto* other = match ? std::get_if<Recipe::EndOfBuffer>(&m_plan.buffers[buffer].expect->recipe.base) : nullptr;
    return match && !other && match->matcher.result().mismatches == 0;
}

bool Workspace::startsAreCurrent() const {
    return std::ranges::none_of(m_slots, &Slot::startChanged);
}

std::vector<BufferMatch> Workspace::matchExpected() {
    std::vector<BufferMatch> results;
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        const BufferPlan& buffer = m_plan.buffers[index];
        const SharedElements wanted = elements(index, Role::Wanted);
        if (!wanted || !m_slots[index].memory)
            continue;
        const auto match = within(expectationOf(buffer), buffer.expect->where, [&] {
            return std::make_shared<const Match>(
                Match{wanted, {*m_slots[index].memory, *wanted, buffer.expect->tolerance}});
        });
        results.push_back({index, match->matcher.result()});
        const std::lock_guard lock(m_matchesMutex);
        m_matches[index] = match;
    }
    return results;
}

SharedElements Workspace::elements(std::size_t buffer, Role role) const {
    if (buffer >= m_slots.size())
        return nullptr;
    if (role != Role::Wanted)
        return role == Role::Start ? m_slots[buffer].start : m_slots[buffer].memory;
    const std::optional<Expectation>& expect = m_plan.buffers[buffer].expect;
    const auto* other = expect ? std::get_if<Recipe::EndOfBuffer>(&expect->recipe.base) : nullptr;
    if (!other)
        return m_slots[buffer].wanted;
    const SharedElements ended = m_slots.at(other->buffer).memory;
    return ended ? patched(ended, expect->recipe.patches) : nullptr;
}

std::vector<SliceSizes> Workspace::read(const std::vector<Slice>& slices, Bytes& bulk) const {
    return mapped(slices, [&](const Slice& slice) -> SliceSizes {
        const SharedElements source = elements(slice.buffer, slice.role);
        if (!source)
            return {};
        const auto match = slice.role == Role::Wanted ? matchOf(slice.buffer) : nullptr;
        const Bytes values = source->read(slice.range);
        const Bytes flags = match ? match->matcher.mismatchFlags(slice.range) : Bytes();
        append(bulk, values);
        append(bulk, flags);
        return {values.size(), flags.size()};
    });
}

std::optional<std::uint64_t> Workspace::findMismatch(const FindMismatch& request) const {
    const auto match = matchOf(request.buffer);
    return match ? match->matcher.find(request.from, request.direction) : std::nullopt;
}

Statistics Workspace::summarise(const std::vector<Region>& regions, const std::stop_token& stop) const {
    Statistics total;
    for (const Region& region : regions) {
        const SharedElements source = elements(region.buffer, region.role);
        if (!source)
            continue;
        std::optional<StartSummary>& last = m_slots[region.buffer].summary;
        const bool isKnown = region.role == Role::Start && last && last->region.ranges == region.ranges &&
                             last->region.columns == region.columns;
        const Statistics part = isKnown ? last->statistics : statisticsOf(*source, region.ranges, region.columns, stop);
        if (stop.stop_requested())
            return {};
        if (region.role == Role::Start && !isKnown)
            last = {region, part};
        total.add(part);
    }
    return total;
}

std::shared_ptr<const Workspace::Match> Workspace::matchOf(std::size_t buffer) const {
    const std::lock_guard lock(m_matchesMutex);
    const auto found = m_matches.find(buffer);
    return found == m_matches.end() ? nullptr : found->second;
}

void Workspace::forgetMatches() {
    const std::lock_guard lock(m_matchesMutex);
    m_matches.clear();
}

} // namespace kp
