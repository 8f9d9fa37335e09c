#include "plasmob/evidence/marker_profiles.hpp"

#include <algorithm>
#include <utility>

#include "plasmob/base/scratch.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/evidence/alignment.hpp"
#include "plasmob/evidence/diagonal_scan.hpp"

namespace plasmob {
namespace {
/// Two of these places take any score to 0.
constexpr std::int8_t barrier = -128;
constexpr std::size_t barrier_places = 2;
/// Keeps every score of an alignment within 16 bits.
constexpr int highest_score = INT16_MAX / longest_protein;

constexpr std::size_t period_for(std::size_t places) {
    return (places + diagonals_at_once - 1) / diagonals_at_once * diagonals_at_once;
}
}  // namespace

void add_marker_profiles(ModelWriter& model, std::span<const BuiltProfile> profiles) {
    if (profiles.empty()) return;
    std::vector<std::string_view> genes;
    std::vector<std::string_view> consensus;
    std::size_t places = 0;
    for (const BuiltProfile& profile : profiles) {
        genes.push_back(name_of(profile.gene));
        consensus.emplace_back(profile.consensus);
        places += profile.consensus.size() + barrier_places;
    }
    const std::size_t period = period_for(places);
    std::vector<std::int8_t> cells;
    for (std::size_t row = 0; row < ScoreMatrix::rows; ++row) {
        const std::size_t first = cells.size();
        for (const BuiltProfile& profile : profiles) {
            const ScoreMatrix matrix = profile.matrix.view();
            for (const std::int8_t score : std::span(matrix[row], matrix.length))
                cells.push_back(row < ScoreMatrix::insert_open ? std::min<int>(score, highest_score) : score);
            cells.insert(cells.end(), barrier_places, barrier);
        }
        cells.resize(first + period + diagonals_at_once, barrier);
        std::copy_n(&cells[first], diagonals_at_once, &cells[first + period]);
    }
    model.set("profiles", joined(genes, " "));
    model.add("profile_consensus", joined(consensus, " "));
    model.add("profile_scores", cells);
}

MarkerProfiles::MarkerProfiles(ModelFile file) : file_(std::move(file)) {
    if (!file_.settings().contains("profiles")) return;
    const auto genes = split(file_.text("profiles"), ' ');
    const auto letters = file_.array<char>("profile_consensus");
    const auto proteins = split({letters.data(), letters.size()}, ' ');
    file_.require(proteins.size() == genes.size(), "the profiles and their genes do not tally");
    const std::size_t period = period_for(letters.size() + 1 + genes.size() * (barrier_places - 1));
    const std::size_t width = period + diagonals_at_once;
    const auto stored = file_.array<std::int8_t>("profile_scores", ScoreMatrix::rows * width);
    // Stored rows may lie a multiple of 4 KiB apart, and would then push each other out of the cache.
    const std::size_t stride = width + 64 * 5;
    cells_.resize(ScoreMatrix::rows * stride);
    for (std::size_t row = 0; row < ScoreMatrix::rows; ++row)
        std::copy_n(&stored[row * width], width, &cells_[row * stride]);
    joined_ = {cells_.data(), stride, period};
    for (std::size_t i = 0, first = 0; i < genes.size(); first += proteins[i++].size() + barrier_places) {
        const auto gene = parse_gene(genes[i]);
        file_.require(gene && !proteins[i].empty() && proteins[i].size() <= longest_protein,
                      "an impossible profile");
        const ScoreMatrix matrix{joined_.first + first, stride, proteins[i].size()};
        for (std::size_t row = 0; row < ScoreMatrix::rows; ++row) {
            std::int8_t least = 0;
            std::int8_t most = 0;
            for (const std::int8_t score : std::span(matrix[row], matrix.length)) {
                least = std::min(least, score);
                most = std::max(most, score);
            }
            const int limit = row == ScoreMatrix::stop ? 0 : highest_score;
            file_.require(row < ScoreMatrix::insert_open ? most <= limit : least >= 0, "an impossible score");
        }
        profiles_.push_back({*gene, "profile", proteins[i], period, matrix});
    }
}

void MarkerProfiles::follow_diagonal(std::span<const std::uint8_t> symbols, std::size_t place, int least,
                                     std::vector<Match>& matches) const {
    int sum = 0;
    for (std::size_t i = 0; i < symbols.size(); ++i, place = place + 1 < joined_.length ? place + 1 : 0) {
        sum = std::clamp(sum + joined_[symbols[i]][place], 0, 255);
        if (sum < least) continue;
        const auto start_of = [&](const MarkerTarget& one) -> std::size_t {
            return one.profile->first - joined_.first;
        };
        const MarkerTarget& profile = *(std::ranges::upper_bound(profiles_, place, {}, start_of) - 1);
        const std::size_t inside = place - start_of(profile);
        if (inside >= profile.protein.size()) continue;
        const Match match{&profile, static_cast<std::ptrdiff_t>(i - inside), sum};
        const auto earlier = std::ranges::find(matches, &profile, &Match::profile);
        if (earlier == matches.end()) {
            matches.push_back(match);
        } else if (sum > earlier->score) {
            *earlier = match;
        }
    }
}

std::vector<MarkerProfiles::Match> MarkerProfiles::filter(std::span<const std::uint8_t> symbols,
                                                          int least) const {
    thread_local std::vector<std::uint8_t> scratch;
    const std::span best(room_in(scratch, joined_.length), joined_.length);
    scan_diagonals(symbols, joined_, best.data());
    std::vector<Match> matches;
    std::uint8_t highest = 0;
    for (const std::uint8_t score : best) highest = std::max(highest, score);
    for (std::size_t place = 0; place < best.size() && highest >= least; ++place) {
        if (best[place] >= least) follow_diagonal(symbols, place, least, matches);
    }
    return matches;
}
}  // namespace plasmob
