#pragma once
#include <string>
#include <vector>

#include "plasmob/calls/call.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob {
struct LabelRow {
    /// With neither bases nor a group number yet.
    LabelledSequence sequence;
    /// Empty when none is given.
    std::string group;
    /// `mob --complete` could not rule a relaxase out, took the record for no plasmid, or could not score it.
    bool doubtful = false;
    /// False where an optional `mob` is not given.
    bool labelled = true;
};

enum class MobColumn { required, optional };

/// Reads a table with `id`, `mob` and perhaps `group`, `integrated`, `lineage` and `host`, or one that
/// `mob --complete` wrote. Throws UserError.
[[nodiscard]] std::vector<LabelRow> read_label_table(const std::string& path,
                                                     MobColumn mob = MobColumn::required);

/// The label that the markers of a complete plasmid give it.
[[nodiscard]] LabelRow label_of(const Call& call);
}  // namespace plasmob
