#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plasmob/io/record.hpp"

namespace plasmob {
/// Notices repeated ids in bounded memory: every id is compared with the first `remembered` ones.
class DuplicateIds {
public:
    static constexpr std::size_t remembered = std::size_t{1} << 16;

    /// The first id of `records` that came before, here or in an earlier call.
    std::optional<std::string_view> first_repeat(std::span<const Record> records);

private:
    bool repeats(std::uint64_t hash);
    std::uint64_t& slot_for(std::uint64_t hash);

    /// Hashes by open addressing, 0 for a free slot.
    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(256);
    std::size_t count_ = 0;
    std::vector<std::uint64_t> hashes_;
};
}  // namespace plasmob
