#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace plasmob {
/// Notices repeated ids in bounded memory: every id is compared with the first `remembered` ones.
class DuplicateIds {
public:
    static constexpr std::size_t remembered = std::size_t{1} << 16;

    /// Whether `id` came before.
    bool repeats(std::string_view id);

private:
    std::uint64_t& slot_for(std::uint64_t hash);

    /// Hashes by open addressing, 0 for a free slot.
    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(256);
    std::size_t count_ = 0;
};
}  // namespace plasmob
