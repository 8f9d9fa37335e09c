#pragma once
#include <deque>

#include "plasmob/calls/result_table.hpp"
#include "plasmob/report/shortlist.hpp"
#include "plasmob/report/summary.hpp"

namespace plasmob {
/// Sums up the calls of one unit. Rows of different commands that agree in sample, id and length are joined
/// into one, for which 40 bytes of every row are kept until finish().
class RowCounter {
public:
    RowCounter(Unit unit, std::size_t most_rows);

    /// `call` is the table's current row. `new_header` says that its columns may differ from the last row's.
    void add(const ResultTable& table, const Call& call, Task task, bool new_header);
    [[nodiscard]] RowSummary finish();

private:
    struct Brief {
        std::uint64_t key = 0;
        std::uint64_t length = 0;
        std::uint32_t sample = 0;
        /// The brief that stands for this one after joining; most stand for themselves.
        std::uint32_t joined_to = 0;
        Answers answers;
        Mobility mobility = Mobility::unknown;
        Evidence evidence = Evidence::none;
        std::uint8_t task = 0;
        bool has_relaxase : 1 = false;
        bool signature_only : 1 = false;

        void take_answers_of(const Brief& other);
    };
    struct Candidate {
        std::uint64_t rank = 0;
        std::uint32_t brief = 0;
        ListedRow row;
    };

    [[nodiscard]] std::uint32_t sample_number(std::string_view name);
    [[nodiscard]] ListedRow listed_row(const ResultTable& table, const Call& call) const;
    void join();
    void count(const Brief& brief);
    void list();

    RowSummary summary_;
    std::size_t most_rows_;
    std::optional<std::size_t> genes_column_;
    std::map<std::string, std::uint32_t, std::less<>> sample_numbers_;
    std::deque<Brief> briefs_;
    /// Each task has its own, or a contig in two tables would take two places.
    std::map<Task, Shortlist<Candidate>> candidates_;
};
}  // namespace plasmob
