#pragma once
#include <optional>
#include <string>

#include "plasmob/cli/command.hpp"
#include "plasmob/scoring/scorer.hpp"

namespace plasmob::cli {
/// `--models`.
[[nodiscard]] Option models_option(std::string& models);

/// For a subcommand that sums up the calls of tables or sequences, which `files_help` describes.
void adapt_to_pooling(Command& command, std::string_view files_help);

/// The options of every subcommand that scores sequences.
struct ScoringOptions {
    std::string models;
    bool signature_only = false;
    bool no_screen = false;
    std::string prior;
    std::optional<float> threshold;

    /// -t, --signature-only, --no-screen, --models and, unless `task` is trans, --prior.
    void add_to(Command& command, std::optional<Task> task);
    /// The same, but for -t and --signature-only.
    void add_model_options(Command& command, std::optional<Task> task);
    /// Throws UsageError.
    [[nodiscard]] ScorerSettings settings(Task task) const;
};
[[nodiscard]] Option mob_typer_format_option(std::string& target);
}  // namespace plasmob::cli
