#include "plasmob/io/feature_location.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "plasmob/base/text.hpp"
#include "plasmob/io/limits.hpp"

namespace plasmob {
namespace {
constexpr int deepest_nesting = 8;

/// One-based. `<` and `>` say that the gene goes on beyond it.
std::optional<std::size_t> position_in(std::string_view text) {
    if (text.starts_with('<') || text.starts_with('>')) text.remove_prefix(1);
    const auto position = parse_number<std::size_t>(text);
    return position && *position > 0 && *position <= limits::record_bases ? position : std::nullopt;
}

class LocationParser {
public:
    LocationParser(std::string_view text, std::size_t circle_length)
        : rest_(text), circle_length_(circle_length) {}

    std::optional<FeatureLocation> parse() && {
        if (!read_location(0) || !rest_.empty()) return std::nullopt;
        return std::move(location_);
    }

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    bool read_location(int depth) {
        const bool complement = take("complement(");
        if (!complement && !take("join(") && !take("order(")) return read_range();
        const std::size_t first = location_.parts.size();
        do {
            if (depth == deepest_nesting || !read_location(depth + 1)) return false;
        } while (take(","));
        if (complement) {
            const auto parts = std::span(location_.parts).subspan(first);
            std::ranges::reverse(parts);
            for (LocationPart& part : parts) part.reverse = !part.reverse;
        }
        return take(")");
    }

    bool read_range() {
        const std::string_view range = rest_.substr(0, rest_.find_first_of(",)"));
        rest_.remove_prefix(range.size());
        if (range.contains(':')) {
            location_.remote = true;
            return true;
        }
        const std::size_t dots = range.find("..");
        const auto first = position_in(range.substr(0, dots));
        const auto last = dots == std::string_view::npos ? first : position_in(range.substr(dots + 2));
        if (!first || !last) return false;
        if (*first <= *last) {
            location_.parts.push_back({{*first - 1, *last}});
            return true;
        }
        location_.parts.push_back({{*first - 1, circle_length_}});
        location_.parts.push_back({{0, *last}});
        return *first <= circle_length_;
    }

    std::string_view rest_;
    std::size_t circle_length_;
    FeatureLocation location_;
};
}  // namespace

std::optional<FeatureLocation> parse_location(std::string_view text, std::size_t circle_length) {
    return LocationParser(text, circle_length).parse();
}
}  // namespace plasmob
