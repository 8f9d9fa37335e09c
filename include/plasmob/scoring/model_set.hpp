#pragma once
#include <filesystem>
#include <map>
#include <optional>

#include "plasmob/calls/decide.hpp"
#include "plasmob/scoring/combiner.hpp"

namespace plasmob {
enum class Backend { lookup, torch };

struct ScorerSettings {
    Task task = Task::mob;
    /// Empty for the shipped models.
    std::filesystem::path models = {};
    bool signature_only = false;
    bool screen = true;
    std::optional<Prior> prior = {};
    /// For `classify` it is a lead, as for `mob`; a score's distance from a half is half its lead.
    std::optional<float> threshold = {};
    Backend backend = Backend::lookup;
    /// Works out the plasmid answers even for what is surely no plasmid.
    bool answer_all = false;

    /// The one asked for, or else the default.
    [[nodiscard]] Prior chosen_prior() const {
        return prior.value_or(signature_only ? Prior::equal : Prior::natural);
    }
};

/// The name in the file of `mob`'s combiner of a cut-off, which depends on the prior.
[[nodiscard]] std::string cutoff_name(std::string_view name, Prior prior);

/// The files of a model folder, each opened once. Every member throws UserError for a missing or damaged one.
class ModelSet {
public:
    /// `requested` is empty for the shipped models.
    explicit ModelSet(const std::filesystem::path& requested);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    const ModelFile& operator[](std::string_view kind);
    [[nodiscard]] bool has(std::string_view kind) const;

    /// Each is checked against the fitted models beside it. References, which users may add to, are not.
    [[nodiscard]] Combiner trans_combiner();
    [[nodiscard]] Combiner mob_combiner();
    [[nodiscard]] Combiner screen();
    /// Nothing in a folder without one.
    [[nodiscard]] std::optional<Combiner> frame_check();

    /// How common `mob`'s scores take each class to be.
    [[nodiscard]] ClassScores class_weights(Prior prior);
    /// Those that `settings` ask for, or else the defaults of the models.
    [[nodiscard]] Cutoffs cutoffs(const ScorerSettings& settings);

private:
    Combiner combiner(std::string_view kind, std::span<const std::string_view> classes,
                      std::string_view remedy);

    std::filesystem::path folder_;
    std::map<std::string_view, ModelFile> files_;
};
}  // namespace plasmob
