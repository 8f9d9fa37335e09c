#pragma once
#include <atomic>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plasmob {
/// The genes that AMRFinderPlus or ABRicate found, by sample and contig. Thread-safe.
class ResistanceGenes {
public:
    /// `samples` names the run's inputs. A row is for the sample that its `Name` or `#FILE` cell names, or
    /// else that its table's file name starts with. In a run of one sample, a table of one sample is for it
    /// under any name. Throws UserError.
    ResistanceGenes(std::span<const std::string> tables, std::span<const std::string> samples);

    /// In the order of the tables, with a gene as often as it is listed.
    [[nodiscard]] std::span<const std::string> of(std::string_view sample, std::string_view contig) const;

    /// Warns of the rows that are for other samples, and for contigs that of() was never asked about.
    void warn_of_unclaimed() const;

private:
    struct Listed {
        std::vector<std::string> genes;
        mutable std::atomic<bool> claimed = false;
    };

    /// By sample and contig.
    std::map<std::pair<std::string, std::string>, Listed> listed_;
    std::size_t rows_of_other_samples_ = 0;
    std::string first_other_sample_;
};
}  // namespace plasmob
