#include "plasmob/cli/usage_hints.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "plasmob/base/text.hpp"

namespace plasmob::cli {
namespace {
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::ranges::iota(row, 0);
    for (std::size_t i = 0; i < from.size(); ++i) {
        std::size_t diagonal = std::exchange(row[0], i + 1);
        for (std::size_t j = 0; j < to.size(); ++j) {
            const std::size_t replaced =
                diagonal + (equal_ignoring_case(from.substr(i, 1), to.substr(j, 1)) ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}
}  // namespace

std::optional<std::string> nearest_name(std::string_view typed, const std::vector<std::string>& names) {
    std::optional<std::string> nearest;
    std::size_t least = std::min<std::size_t>(3, typed.size());
    for (const auto& name : names) {
        const bool shares_start = typed.size() > 2 && (name.starts_with(typed) || typed.starts_with(name));
        const bool shuffled = std::ranges::is_permutation(typed, name);
        const std::size_t distance = shares_start || shuffled ? 1 : edit_distance(typed, name);
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

bool mistakes_t_for_threads(const std::vector<std::string>& arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].starts_with("-t")) continue;
        const bool apart = arguments[i] == "-t" && i + 1 < arguments.size();
        if (parse_number<std::size_t>(apart ? arguments[i + 1] : arguments[i].substr(2)).value_or(0) > 0)
            return true;
    }
    return false;
}
}  // namespace plasmob::cli
