#include "plasmob/bin/names.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "plasmob/base/error.hpp"

namespace plasmob {
namespace {
std::uint32_t hash_of(std::string_view name) {
    return std::hash<std::string_view>()(name);
}
}  // namespace

void NameList::add(std::string_view name) {
    if (size() == INT32_MAX) throw UserError("more than 2 billion contigs; bin one sample at a time");
    text_ += name;
    ends_.push_back(text_.size());
}

std::size_t NameIndex::place_of(std::string_view name, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
        const Slot slot = slots_[place];
        if (slot.number == absent || (slot.hash == hash && names_[slot.number] == name)) return place;
    }
}

void NameIndex::grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot slot : old) {
        if (slot.number == absent) continue;
        std::size_t place = slot.hash & mask;
        while (slots_[place].number != absent) place = (place + 1) & mask;
        slots_[place] = slot;
    }
}

std::uint32_t NameIndex::add(std::string_view name) {
    if (last_ != absent && names_[last_] == name) return last_;
    if (size() >= slots_.size() / 2) grow();
    const auto hash = hash_of(name);
    Slot& slot = slots_[place_of(name, hash)];
    if (slot.number == absent) {
        names_.add(name);
        slot = {hash, size() - 1};
    }
    return last_ = slot.number;
}

std::optional<std::uint32_t> NameIndex::find(std::string_view name) const {
    const auto number = slots_[place_of(name, hash_of(name))].number;
    if (number == absent) return std::nullopt;
    return number;
}

void NameIndex::prefetch(std::string_view name) const {
    __builtin_prefetch(&slots_[hash_of(name) & (slots_.size() - 1)]);
}

std::vector<std::uint32_t> NameIndex::find_all(const NameList& names) const {
    // Each step is taken for a group of names, so that their cache misses overlap.
    constexpr std::size_t group = 32;
    const std::size_t mask = slots_.size() - 1;
    std::vector<std::uint32_t> numbers(names.size());
    std::array<std::uint32_t, group> hashes{};
    for (std::size_t first = 0; first < names.size(); first += group) {
        const std::size_t count = std::min(group, names.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            hashes[i] = hash_of(names[first + i]);
            __builtin_prefetch(&slots_[hashes[i] & mask]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Slot slot = slots_[hashes[i] & mask];
            if (slot.hash == hashes[i] && slot.number != absent)
                __builtin_prefetch(names_[slot.number].data());
        }
        for (std::size_t i = 0; i < count; ++i)
            numbers[first + i] = slots_[place_of(names[first + i], hashes[i])].number;
    }
    return numbers;
}
}  // namespace plasmob
