#pragma once
#include <functional>
#include <optional>

#include "plasmob/io/pipeline.hpp"
#include "plasmob/scoring/scorer.hpp"

namespace plasmob {
/// How to come by a call for each record of some inputs, each of which is a table of calls or holds
/// sequences.
struct CallSource {
    /// After read(), with the task and the method that made the calls of any tables.
    ScorerSettings settings;
    /// Says, for the message, what has fixed the task; if empty, the first table does.
    std::string_view task_fixed_by = {};
    /// What to do with a sequence. One that is skipped gets an empty call.
    enum class Handling { skip, score, score_as_complete };
    /// If set, makes the test of that, which must be thread-safe.
    std::function<std::function<Handling(std::string_view id)>()> make_filter = {};

    using Visit = std::function<void(std::string_view id, std::string_view sample, const Call& call)>;
    /// Visits the records in order, one at a time. Throws UserError when the inputs disagree with `settings`
    /// or with one another.
    void read(const SequenceInputs& inputs, ThreadPool& pool, const Visit& visit);
};
}  // namespace plasmob
