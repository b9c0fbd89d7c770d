#pragma once

#include "data/number_text.h"
#include "document/background/job_tracker.h"
#include "setup/display/plan_series.h"
#include "ui/buffers/buffer_pages.h"
#include "ui/buffers/grid_model.h"

namespace kp {

/// A plan's buffers as a grid: all of them side by side, or one as rows and columns. It holds only the part in view.
class BufferTable : public GridModel {
    Q_OBJECT

public:
    struct Address {
        Series series;
        std::uint64_t element = 0;
        std::size_t column = 0; ///< Among the layout's columns.
    };
    enum class Results { None, Current, Stale };

    /// All that it shows, to come back to.
    struct Shown {
        std::shared_ptr<const Plan> plan;
        std::optional<Series> grid;
        std::optional<Form> form;
        BufferPages pages;
        bool pagesAreCurrent = false;
        CellArea inView;
    };

    BufferTable();

    Shown shown() const { return {m_plan, m_grid, m_form, m_pages, m_pagesAreCurrent, m_inView}; }
    /// setPlan() must follow.
    void restore(Shown shown, Results results);

    /// `runner` has `plan` loaded. Both may be null.
    void setPlan(std::shared_ptr<const Plan> plan, std::shared_ptr<Peer> runner);
    void setResults(Results results);
    /// Shows one series as rows and columns, or all side by side.
    void setGrid(std::optional<Series> series);
    /// Without a form, text is shown as text and all else as decimals.
    void setForm(std::optional<Form> form);
    /// Reads the cells in view again.
    void refresh();

    const std::shared_ptr<const Plan>& plan() const { return m_plan; }
    const std::shared_ptr<Peer>& runner() const { return m_runner; }
    Results results() const { return m_results; }
    const std::optional<Series>& grid() const { return m_grid; }
    /// All that can be shown.
    std::vector<Series> allSeries() const;
    const Layout& layoutOf(std::size_t buffer) const { return m_layouts.at(buffer); }
    const std::vector<Layout>& layouts() const { return m_layouts; }
    Form formOf(std::size_t buffer) const;
    const Series& seriesAt(std::uint64_t column) const { return m_series.at(bandOf(column)); }

    std::optional<Address> addressOf(const CellPosition& position) const;
    std::optional<CellPosition> positionOf(const Series& series, std::uint64_t element) const;
    /// The elements and columns of each series within `area`.
    std::vector<Region> regionsIn(const CellArea& area) const;

    QString rowTitle(std::uint64_t row) const override;
    QString columnTitle(std::uint64_t column) const override;
    GridCell cell(const CellPosition& position) const override;
    QString tip(const CellPosition& position) const override;
    bool isEditable(const CellPosition& position) const override;
    void willShow(const CellArea& area) override;

    /// May give a cell another look, as Check does for cells that nothing wrote.
    std::function<void(const Address&, GridCell&)> decorate;

signals:
    void fetching(const std::vector<kp::Slice>& slices);
    /// The cells in view hold the latest run's values.
    void resultsArrived();
    void failed(const kp::Failure& failure);

private:
    void arrange();
    QString subtitleOf(const Series& series) const;
    std::uint64_t elementsInRow(std::size_t buffer) const;
    const std::byte* valueAt(const Address& address, Role role) const;

    std::shared_ptr<const Plan> m_plan;
    std::shared_ptr<Peer> m_runner;
    std::vector<Layout> m_layouts;
    std::vector<Series> m_series; ///< One for each band.
    std::optional<Series> m_grid;
    std::optional<Form> m_form;
    Results m_results = Results::None;
    bool m_pagesAreCurrent = false; ///< Whether they were read after the results that count now.
    BufferPages m_pages;
    CellArea m_inView;
    CellArea m_asked;
    JobTracker m_reads;
};

} // namespace kp
