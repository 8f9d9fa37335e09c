#include "plasmob/train/build_profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plasmob/base/log.hpp"
#include "plasmob/evidence/matrix_alignment.hpp"

namespace plasmob {
namespace {
constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";
constexpr int rounds = 8;
/// In half bits. The members are known to be related, so this only keeps wrong alignments out.
constexpr int least_member_score = 70;
/// BLOSUM62's expectation counts as this many residues of a place, and the usual gap costs as this share of
/// the members.
constexpr double prior_residues = 12;
constexpr double prior_gap_share = 0.15;
/// More members add nothing but time.
constexpr std::size_t most_members = 2000;

using ByResidue = std::array<double, 32>;
using Proteins = std::vector<std::string_view>;

double sum_of(const ByResidue& values) {
    double sum = 0;
    for (const char residue : amino_acids) sum += values[residue & 31];
    return sum;
}

int half_bits(double odds) {
    return static_cast<int>(std::lround(2 * std::log2(odds)));
}

ByResidue background_of(std::span<const MarkerReference> references) {
    ByResidue shares;
    shares.fill(1);
    for (const MarkerReference& reference : references) {
        for (const char residue : reference.protein) ++shares[residue & 31];
    }
    const double all = sum_of(shares);
    for (double& share : shares) share /= all;
    return shares;
}

/// Of some members of about the usual length, the one that has most relatives.
std::string_view central_member(Proteins members) {
    constexpr std::size_t tried = 16;
    std::ranges::stable_sort(members, {}, &std::string_view::size);
    std::pair<double, std::string_view> best{-1, {}};
    for (std::size_t i = 0; i < tried; ++i) {
        const std::string_view candidate = members[members.size() * (2 * tried + i * 2) / (5 * tried)];
        double closeness = 0;
        for (const std::string_view other : members)
            closeness +=
                std::log1p(find_end(other, candidate, {0, {0, other.size()}, {0, candidate.size()}}).score);
        best = std::max(best, {closeness, candidate});
    }
    return best.second;
}

struct Member {
    std::vector<std::uint8_t> symbols;
    MatrixAlignment alignment = {};
    double weight = 1;

    void align(const ScoreMatrix& matrix) {
        const auto length = static_cast<std::ptrdiff_t>(matrix.length);
        alignment = align_to_matrix({symbols}, matrix,
                                    {(std::ssize(symbols) - length) / 2, (std::ssize(symbols) + length) / 2});
        if (alignment.score < least_member_score) alignment = {};
    }
};

/// The weights of the members that have each residue or gap at one place.
struct Column {
    ByResidue residues{};
    double inserts = 0;
    double inserted = 0;
    double deletes = 0;
    double deletes_continued = 0;

    [[nodiscard]] double kinds() const {
        return std::ranges::count_if(residues, [](double weight) { return weight > 0; });
    }
};

std::vector<Column> tally(std::span<const Member> members, std::size_t length) {
    std::vector<Column> columns(length);
    for (const auto& [symbols, alignment, weight] : members) {
        const auto& pairs = alignment.pairs;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            Column& column = columns[alignment.reference.begin + i];
            if (!pairs[i]) {
                (i > 0 && pairs[i - 1] ? column.deletes : column.deletes_continued) += weight;
                continue;
            }
            column.residues[symbols[*pairs[i]]] += weight;
            const std::size_t extra =
                i + 1 < pairs.size() && pairs[i + 1] ? *pairs[i + 1] - *pairs[i] - 1 : 0;
            column.inserts += extra > 0 ? weight : 0;
            column.inserted += weight * extra;
        }
    }
    return columns;
}

/// Henikoff's weights, with a sum of 1: a member counts for more, the rarer its residues are.
void weigh(std::span<Member> members, std::size_t length) {
    for (Member& member : members) member.weight = 1;
    const std::vector<Column> columns = tally(members, length);
    double all = 0;
    for (auto& [symbols, alignment, weight] : members) {
        weight = 0;
        for (std::size_t i = 0; i < alignment.pairs.size(); ++i) {
            const Column& column = columns[alignment.reference.begin + i];
            if (const auto pair = alignment.pairs[i])
                weight += 1 / (column.kinds() * column.residues[symbols[*pair]] * alignment.pairs.size());
        }
        all += weight;
    }
    for (Member& member : members) member.weight /= std::max(all, 1e-9);
}

void estimate_residues(const Column& column, double observed, const ByResidue& background, std::size_t place,
                       BuiltProfile& profile) {
    const double seen = sum_of(column.residues);
    if (seen == 0) return;
    ByResidue shares{};
    for (const char from : amino_acids) {
        ByResidue expected{};
        for (const char to : amino_acids)
            expected[to & 31] = background[to & 31] * std::exp2(blosum62()[from & 31][to & 31] / 2.0);
        const double share = column.residues[from & 31] / seen;
        const double to_expected = share * prior_residues / sum_of(expected);
        shares[from & 31] += share * observed;
        for (const char to : amino_acids) shares[to & 31] += expected[to & 31] * to_expected;
    }
    for (const char residue : amino_acids)
        profile.matrix.set(residue & 31, place,
                           half_bits(shares[residue & 31] / sum_of(shares) / background[residue & 31]));
    profile.consensus[place] =
        std::ranges::max(amino_acids, {}, [&](char residue) { return column.residues[residue & 31]; });
}

void estimate_gaps(const Column& before, const Column& column, std::size_t place, OwnedMatrix& matrix) {
    const auto set_cost = [&](ScoreMatrix::Row row, double taken, double offered, int usual_cost) {
        const double chance =
            (taken + prior_gap_share * std::exp2(-usual_cost / 2.0)) / (offered + prior_gap_share);
        matrix.set(row, place, std::max(1, -half_bits(chance)));
    };
    const int usual_open = gap_open + 2 * gap_extension;
    set_cost(ScoreMatrix::insert_open, column.inserts, sum_of(column.residues), usual_open);
    set_cost(ScoreMatrix::insert_extend, column.inserted - column.inserts, column.inserted, gap_extension);
    set_cost(ScoreMatrix::delete_open, column.deletes, sum_of(before.residues), usual_open);
    set_cost(ScoreMatrix::delete_extend, column.deletes_continued, before.deletes + before.deletes_continued,
             gap_extension);
}

BuiltProfile build_profile(Gene gene, const Proteins& proteins, const ByResidue& background) {
    const std::string_view seed = central_member(proteins);
    BuiltProfile profile{gene, std::string(seed), OwnedMatrix(seed)};
    std::vector<Member> members;
    for (const std::string_view protein : proteins) {
        for (auto& symbol : members.emplace_back(Member{{protein.begin(), protein.end()}}).symbols)
            symbol &= 31;
    }
    for (int round = 0; round < rounds; ++round) {
        for (Member& member : members) member.align(profile.matrix.view());
        weigh(members, seed.size());
        const std::vector<Column> columns = tally(members, seed.size());
        // As in PSI-BLAST, the variety within places tells how many independent members there are.
        double observed = 0;
        for (const Column& column : columns) observed += std::max(column.kinds() - 1, 0.0) / columns.size();
        for (std::size_t place = 0; place < columns.size(); ++place) {
            estimate_residues(columns[place], observed, background, place, profile);
            estimate_gaps(columns[std::max<std::size_t>(place, 1) - 1], columns[place], place,
                          profile.matrix);
        }
    }
    const auto fitting =
        std::ranges::count_if(members, [](const Member& one) { return one.alignment.score > 0; });
    log::detail(fmt::format("{}: a profile of {} places, from {} of {} references", name_of(gene),
                            seed.size(), fitting, members.size()));
    return profile;
}
}  // namespace

std::vector<BuiltProfile> build_profiles(std::span<const MarkerReference> references) {
    const ByResidue background = background_of(references);
    std::vector<BuiltProfile> profiles;
    for (std::size_t number = 0; number < gene_count; ++number) {
        const auto gene = static_cast<Gene>(number);
        const std::size_t every =
            std::ranges::count(references, gene, &MarkerReference::gene) / most_members + 1;
        Proteins proteins;
        for (std::size_t met = 0; const MarkerReference& reference : references) {
            if (reference.gene == gene && met++ % every == 0)
                proteins.push_back(std::string_view(reference.protein).substr(0, longest_protein));
        }
        if (!proteins.empty()) profiles.push_back(build_profile(gene, proteins, background));
    }
    return profiles;
}
}  // namespace plasmob
