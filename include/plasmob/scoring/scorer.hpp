#pragma once
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/calls/call.hpp"
#include "plasmob/scoring/observations.hpp"
#include "plasmob/seq/bases.hpp"

namespace plasmob {
/// A record with fewer A, C, G and T than this gets no score.
inline constexpr std::size_t fewest_usable_bases = 50;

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

/// The prior that `settings` ask for, or else their default.
[[nodiscard]] Prior prior_of(const ScorerSettings& settings);

/// The threshold that `settings` ask for, or else the default of their models. Throws UserError.
[[nodiscard]] float threshold_of(const ScorerSettings& settings);

/// Turns sequences into calls. Thread-safe.
class Scorer {
public:
    /// Throws UserError for a missing or damaged model.
    explicit Scorer(const ScorerSettings& settings);
    ~Scorer();

    /// One call for each subject; many short ones are quicker together. `hits`, if given, takes the details
    /// of each call's markers, valid while the scorer lives. Throws UserError on meeting a damaged part of a
    /// model.
    [[nodiscard]] std::vector<Call> call(std::span<const Subject> subjects, ThreadPool& pool,
                                         std::vector<std::vector<MarkerHit>>* hits = nullptr) const;

private:
    struct Models;
    std::unique_ptr<const Models> models_;
};
}  // namespace plasmob
