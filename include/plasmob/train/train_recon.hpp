#pragma once
#include <filesystem>
#include <span>
#include <string>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/train/settings.hpp"

namespace plasmob {
/// Writes `recon.model` into `folder`, whose other models score the drafts, and logs figures from
/// cross-validation over the isolates. `labels` are as read_draft_labels() takes them, with each draft's
/// sample name as its isolate. Throws UserError.
void train_recon(const std::vector<std::string>& drafts, std::span<const std::string> labels,
                 const std::filesystem::path& folder, const TrainingSettings& settings, ThreadPool& pool);
}  // namespace plasmob
