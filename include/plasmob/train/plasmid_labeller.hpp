#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "plasmob/scoring/scorer.hpp"
#include "plasmob/train/label_table.hpp"

namespace plasmob {
/// Labels complete plasmids as they are read: by tables where those give a label, and else by their markers.
class PlasmidLabeller {
public:
    /// With any `tables`, records that are in none are left out. Throws UserError.
    PlasmidLabeller(const std::vector<std::string>& tables, std::filesystem::path models);

    /// The plasmids among the records, each with the bases of one turn of its circle. Throws UserError for an
    /// id that came before, and names `source` in it.
    [[nodiscard]] std::vector<LabelRow> label(std::span<const Record> records, std::string_view source,
                                              ThreadPool& pool);

    /// Logs what was left out. Throws UserError if no plasmid was labelled, or if a row met no record.
    void finish() const;

private:
    void label_by_markers(std::span<LabelRow> rows, std::span<const Query> queries, ThreadPool& pool);

    std::filesystem::path models_;
    /// Opened when first needed.
    std::optional<Scorer> scorer_;
    bool has_tables_;
    /// Those whose record is yet to come.
    std::map<std::string, LabelRow, std::less<>> waiting_rows_;
    std::set<std::string, std::less<>> ids_;
    std::size_t kept_ = 0;
    /// By reason: the ids.
    std::map<std::string_view, std::vector<std::string>> left_out_;
};
}  // namespace plasmob
