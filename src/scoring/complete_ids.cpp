#include "plasmob/scoring/complete_ids.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/circle_list.hpp"

namespace plasmob {
CompleteIds::CompleteIds(const std::string& path) {
    for (std::string& id : read_circle_list(path)) claimed_.try_emplace(std::move(id), false);
}

bool CompleteIds::claim(std::string_view id) {
    const auto found = claimed_.find(id);
    if (found != claimed_.end()) found->second = true;
    return found != claimed_.end();
}

void CompleteIds::warn_of_unclaimed() const {
    const auto is_unclaimed = [](const auto& entry) { return !entry.second; };
    const auto first = std::ranges::find_if(claimed_, is_unclaimed);
    if (first == claimed_.end()) return;
    log::warning(fmt::format("{} of the {} ids in --complete-ids, such as {}, are not in the input",
                             std::ranges::count_if(claimed_, is_unclaimed), claimed_.size(),
                             excerpt(first->first)));
}
}  // namespace plasmob
