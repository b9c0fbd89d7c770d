#include "document/files/draft.h"

#include <QCborArray>

namespace kp {
namespace {

constexpr int format = 1;

/// Neither texts nor paths need be UTF-8, so they are kept as bytes.
QCborArray toCbor(const Draft::Part& part) {
    return {QByteArray::fromStdString(part.path), QByteArray::fromStdString(part.text),
            QByteArray::fromStdString(part.file.version), part.file.isBehind};
}

Draft::Part partOf(const QCborValue& list) {
    const auto bytes = [&](int index) { return list[index].toByteArray().toStdString(); };
    return {bytes(0), bytes(1), {.version = bytes(2), .isBehind = list[3].toBool()}};
}

} // namespace

std::function<Draft()> draftOf(const Document& document, std::string text, bool isTextModified) {
    Draft draft{{document.path, std::move(text), {.version = document.file.version, .isBehind = isTextModified}},
                {},
                document.isOnDisk,
                document.hasByteOrderMark};
    std::function<std::string()> setupText;
    if (SetupDocument* setup = document.setup.get()) {
        draft.setup = {setup->path(), {}, {.version = setup->file().version, .isBehind = setup->isModified()}};
        setupText = setup->textMaker();
    }
    return [draft = std::move(draft), setupText]() mutable {
        if (draft.setup)
            draft.setup->text = setupText();
        return draft;
    };
}

OpenedFile openDraft(Draft draft) {
    Document document{draft.source.path, draft.isOnDisk, draft.hasByteOrderMark, nullptr, draft.source.file};
    if (draft.setup)
        document.setup = std::make_unique<SetupDocument>(draft.setup->path, draft.setup->text, draft.setup->file);
    return {std::move(document), std::move(draft.source.text)};
}

std::string bytesOf(const Draft& draft) {
    const QCborArray list{format, draft.isOnDisk, draft.hasByteOrderMark, toCbor(draft.source),
                          draft.setup ? QCborValue(toCbor(*draft.setup)) : QCborValue(nullptr)};
    return QCborValue(list).toCbor().toStdString();
}

std::optional<Draft> readDraft(std::string_view bytes) {
    QCborParserError outcome;
    const QCborValue list = QCborValue::fromCbor(bytes.data(), static_cast<qsizetype>(bytes.size()), &outcome);
    if (outcome.error != QCborError::NoError || list[0].toInteger() != format || !list[3].isArray())
        return std::nullopt;
    return Draft{partOf(list[3]), list[4].isArray() ? std::optional(partOf(list[4])) : std::nullopt, list[1].toBool(),
                 list[2].toBool()};
}

} // namespace kp
