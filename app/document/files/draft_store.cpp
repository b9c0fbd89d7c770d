#include "document/files/draft_store.h"

#include "document/qt_text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace kp {
namespace {

constexpr const char* fileName = "draft";

} // namespace

DraftStore::Slot::Slot(Path path) : path(std::move(path)), lock(qs(this->path.string() + ".lock")) {}

DraftStore::DraftStore() {
    m_jobs.append([this](const Job&) -> Delivery {
        return [this, drafts = claimAbandoned()] {
            if (!drafts.empty())
                emit found(drafts);
        };
    });
}

DraftStore::~DraftStore() {
    m_thread.drain();
}

Path DraftStore::folder() {
    return Path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) /
           "kernelpad/unsaved";
}

void DraftStore::keep(Id id, std::function<Draft()> make) {
    m_jobs.append([this, id, make = std::move(make)](const Job&) -> Delivery {
        std::string problem;
        try {
            write(id, make());
        } catch (const std::exception&) {
            problem = currentFailure().message.text;
        }
        return [this, id, problem] { emit kept(id, problem); };
    });
}

void DraftStore::discard(Id id) {
    m_jobs.append([this, id](const Job&) {
        std::error_code ignored;
        if (const auto slot = m_slots.extract(id))
            remove_all(slot.mapped()->path, ignored);
        return nullptr;
    });
}

void DraftStore::release(Id id) {
    m_jobs.append([this, id](const Job&) {
        m_slots.erase(id);
        return nullptr;
    });
}

void DraftStore::write(Id id, const Draft& draft) {
    std::error_code error;
    if (create_directories(m_folder, error))
        permissions(m_folder, std::filesystem::perms::owner_all, error); // A class may share the machine.
    if (!m_slots.contains(id)) {
        auto slot = std::make_unique<Slot>(m_folder / QUuid::createUuid().toString(QUuid::Id128).toStdString());
        if (!slot->lock.tryLock())
            refuse("Cannot write in {}. Its disk may be full.", m_folder.string());
        m_slots[id] = std::move(slot);
    }
    create_directory(m_slots[id]->path, error);
    writeFile(m_slots[id]->path / fileName, bytesOf(draft));
}

std::map<DraftStore::Id, Draft> DraftStore::claimAbandoned() {
    std::map<Id, Draft> drafts;
    QStringList names;
    for (const QString& entry :
         QDir(qs(m_folder.string())).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Time | QDir::Reversed))
        names << entry.section('.', 0, 0);
    names.removeDuplicates();
    for (const QString& name : names) {
        auto slot = std::make_unique<Slot>(m_folder / name.toStdString());
        if (name.size() != 32 || !slot->lock.tryLock())
            continue;
        try {
            if (!exists(slot->path / fileName)) { // Its window was killed before it was written.
                remove_all(slot->path);
                continue;
            }
            const InputFile file(slot->path / fileName);
            if (std::optional<Draft> draft = readDraft(file.read(0, file.size()))) {
                const Id id = newId();
                drafts[id] = std::move(*draft);
                m_slots[id] = std::move(slot);
            }
        } catch (const std::exception&) {
            continue; // It stays, and may be readable another time.
        }
    }
    return drafts;
}

} // namespace kp
