#pragma once
#include <filesystem>
#include <memory>
#include <optional>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/calls/call.hpp"
#include "plasmob/seq/bases.hpp"

namespace plasmob {
enum class Backend { lookup, torch };

struct ScorerSettings {
    Task task = Task::mob;
    /// Empty for the shipped models.
    std::filesystem::path models;
    bool signature_only = false;
    bool screen = true;
    std::optional<Prior> prior;
    std::optional<float> threshold;
    Backend backend = Backend::lookup;
};

/// The threshold that `settings` ask for, or else the default of their models. Throws UserError.
[[nodiscard]] float threshold_of(const ScorerSettings& settings);

/// Turns sequences into calls. Thread-safe.
class Scorer {
public:
    /// Throws UserError for a missing or damaged model.
    explicit Scorer(const ScorerSettings& settings);
    ~Scorer();

    /// `complete` says that the sequence is a whole circular plasmid.
    [[nodiscard]] Call call(SequenceView bases, bool complete, ThreadPool& pool) const;

private:
    struct Models;
    std::unique_ptr<const Models> models_;
};
}  // namespace plasmob
