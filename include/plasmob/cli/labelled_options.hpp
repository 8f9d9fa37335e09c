#pragma once
#include <string>

#include "plasmob/cli/command.hpp"
#include "plasmob/train/labelled_set.hpp"

namespace plasmob::cli {
/// The options of `train` and `eval` that name a labelled set.
struct LabelledOptions {
    LabelledFiles files;
    unsigned threads = 1;

    /// FILE..., --labels and -j.
    void add_to(Command& command);
    /// Checks that every input exists and that none is `output`. Throws UsageError or UserError.
    void check(const std::string& output) const;
};
}  // namespace plasmob::cli
