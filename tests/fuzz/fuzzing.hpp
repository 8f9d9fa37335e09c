#pragma once
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "plasmob/base/error.hpp"

namespace plasmob::fuzzing {
inline void require(bool holds) {
    if (!holds) std::abort();
}

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Calls `parse` with the path of a file in memory that holds `bytes`. False if it refuses them with a
/// UserError; any other exception is a finding.
template <class Parse>
bool accepts(std::string_view bytes, const Parse& parse) {
    static const int file = memfd_create("input", 0);
    require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
    try {
        parse("/proc/self/fd/" + std::to_string(file));
        return true;
    } catch (const UserError&) {
        return false;
    }
}
}  // namespace plasmob::fuzzing
