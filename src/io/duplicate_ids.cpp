#include "plasmob/io/duplicate_ids.hpp"

#include <functional>
#include <utility>

namespace plasmob {
std::optional<std::string_view> DuplicateIds::first_repeat(std::span<const Record> records) {
    // In two passes, so that the cache misses overlap.
    hashes_.clear();
    for (const Record& record : records) {
        hashes_.push_back(std::hash<std::string_view>{}(record.id) | std::uint64_t{1} << 63);
        __builtin_prefetch(&slots_[hashes_.back() & (slots_.size() - 1)]);
    }
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (repeats(hashes_[i])) return records[i].id;
    }
    return std::nullopt;
}

bool DuplicateIds::repeats(std::uint64_t hash) {
    std::uint64_t& slot = slot_for(hash);
    if (slot == hash) return true;
    if (count_ == remembered) return false;
    slot = hash;
    if (++count_ * 4 > slots_.size()) {
        for (const auto old : std::exchange(slots_, std::vector<std::uint64_t>(slots_.size() * 4))) {
            if (old != 0) slot_for(old) = old;
        }
    }
    return false;
}

std::uint64_t& DuplicateIds::slot_for(std::uint64_t hash) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (slots_[place] != 0 && slots_[place] != hash) place = (place + 1) & mask;
    return slots_[place];
}
}  // namespace plasmob
