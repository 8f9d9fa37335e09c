#pragma once
#include <map>
#include <span>
#include <string>
#include <vector>

#include "plasmob/calls/typing.hpp"
#include "plasmob/recon/grouping.hpp"

namespace plasmob {
/// Where the finished genome has a contig of a draft.
struct ContigLabel {
    enum class Place { unknown, elsewhere, plasmid, both };
    Place place = Place::unknown;
    /// Empty where that is not known.
    NameSet plasmids = {};
};

/// By isolate, and then by contig.
using DraftLabels = std::map<std::string, std::map<std::string, ContigLabel>>;

/// The tables have the columns `isolate`, `contig`, `origin` and `plasmids`. Throws UserError.
[[nodiscard]] DraftLabels read_draft_labels(std::span<const std::string> paths);

/// How well plasmids were found, on contigs of 1 kb or more.
class ReconFigures {
public:
    /// `labels` has one for each contig.
    void add(const Draft& draft, std::span<const ContigLabel> labels, std::span<const Plasmid> found);

    /// Of being in some plasmid, over all contigs.
    [[nodiscard]] double contig_f1() const { return 2.0 * right_ / (2.0 * right_ + wrong_); }
    /// By bases, with found and true plasmids paired one to one; the mean over isolates.
    [[nodiscard]] double bin_f1() const { return bin_f1_sum_ / isolates_; }

private:
    std::size_t right_ = 0;
    std::size_t wrong_ = 0;
    double bin_f1_sum_ = 0;
    std::size_t isolates_ = 0;
};
}  // namespace plasmob
