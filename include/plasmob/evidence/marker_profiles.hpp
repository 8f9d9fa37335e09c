#pragma once
#include <span>
#include <string>
#include <vector>

#include "plasmob/evidence/marker_hit.hpp"
#include "plasmob/model/model_file.hpp"

namespace plasmob {
/// What the members of a marker family have in common, place by place.
struct BuiltProfile {
    Gene gene;
    std::string consensus;
    OwnedMatrix matrix;
};

void add_marker_profiles(ModelWriter& model, std::span<const BuiltProfile> profiles);

/// The profiles of a model file, if it has any. Thread-safe.
class MarkerProfiles {
public:
    /// A match without gaps.
    struct Match {
        const MarkerTarget* profile;
        /// The residue that faces the profile's first place.
        std::ptrdiff_t diagonal;
        int score;
    };

    /// Throws UserError.
    explicit MarkerProfiles(ModelFile file);
    MarkerProfiles(MarkerProfiles&&) = default;

    [[nodiscard]] std::span<const MarkerTarget> all() const { return profiles_; }

    /// For each profile, its best match with `symbols`, if that scores at least `least`, which is below 256.
    [[nodiscard]] std::vector<Match> filter(std::span<const std::uint8_t> symbols, int least) const;

private:
    void follow_diagonal(std::span<const std::uint8_t> symbols, std::size_t place, int least,
                         std::vector<Match>& matches) const;

    ModelFile file_;
    std::vector<std::int8_t> cells_;
    /// The profiles lie side by side in one matrix, each before a place that ends every match. Its first
    /// places follow again after its end, so that a diagonal can run round it.
    ScoreMatrix joined_;
    std::vector<MarkerTarget> profiles_;
};
}  // namespace plasmob
