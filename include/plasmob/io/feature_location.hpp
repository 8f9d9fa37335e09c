#pragma once
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "plasmob/seq/windows.hpp"

namespace plasmob {
struct LocationPart {
    Interval span;
    bool reverse = false;

    friend bool operator==(const LocationPart&, const LocationPart&) = default;
};

struct FeatureLocation {
    /// In the order in which they are read.
    std::vector<LocationPart> parts;
    /// Some part lies in another record, and is not among `parts`.
    bool remote = false;
};

/// Reads a location of the INSDC feature table, without blanks: `complement(join(<1..90,200..>400))`. On a
/// circle of `circle_length` bases (0 for none), a range may also run backwards over the origin, as plasmid
/// editors write it. Nothing for what is malformed or has no definite bases.
[[nodiscard]] std::optional<FeatureLocation> parse_location(std::string_view text, std::size_t circle_length);
}  // namespace plasmob
