#pragma once

#include <Qsci/qsciscintilla.h>

namespace kp {

/// Read-only text in the code font. It takes a megabyte at once without a pause, which Qt's own text widgets do not.
class TextView : public QsciScintilla {
public:
    /// `hint` is shown while there is no text.
    TextView(const QString& name, QString hint);

    void reset();
    void add(std::string_view text);
    int lineCount() const;

private:
    void applyTheme();
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    QString m_hint;
};

} // namespace kp
