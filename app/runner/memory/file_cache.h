#pragma once

#include "protocol/machine.h"
#include "protocol/running.h"

namespace kp {

/// The data files that have been opened, so that a table is parsed once however often it is planned and run.
class FileCache {
public:
    struct Entry {
        InspectFile request;
        std::string stamp;
        DataFile file;
    };

    /// Opens the file anew if it has changed.
    const Entry& open(const InspectFile& request);
    /// Drops the files that nothing else holds.
    void forgetUnused();

private:
    std::vector<Entry> m_entries;
};

/// Keeps a piece of another machine's file in the working folder, where a FileCache finds it.
void storeCopy(const StoreFile& request, const Bytes& piece);

/// The elements that a recipe describes. A formula reads `starts`, the starting contents of the plan's buffers.
SharedElements elementsOf(const Recipe& recipe, const Storage& storage, FileCache& files,
                          const std::vector<SharedElements>& starts = {}, const Strings& names = {});

} // namespace kp
