#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob::cli {
/// The one of `names` that `typed` is most likely a slip or an abbreviation for, if any is near.
[[nodiscard]] std::optional<std::string> nearest_name(std::string_view typed,
                                                      const std::vector<std::string>& names);

/// Whether `arguments` give -t a count, as the many programs take it whose -t is their threads.
[[nodiscard]] bool mistakes_t_for_threads(const std::vector<std::string>& arguments);
}  // namespace plasmob::cli
