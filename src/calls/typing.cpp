#include "plasmob/calls/typing.hpp"

#include <algorithm>

#include "plasmob/base/text.hpp"

namespace plasmob {
NameSet::NameSet(std::string_view cell) {
    if (cell.empty()) return;
    for (const std::string_view name : split(cell, ',')) add(trim(name));
}

void NameSet::add(std::string_view name) {
    const auto place = std::ranges::lower_bound(names_, name, std::less<std::string_view>());
    if (!name.empty() && (place == names_.end() || *place != name)) names_.emplace(place, name);
}

void NameSet::add(const NameSet& other) {
    for (const std::string& name : other.names_) add(name);
}

std::string NameSet::text() const {
    return joined(names_, ",");
}
}  // namespace plasmob
