#include "plasmob/evidence/gene_tally.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "evidence/gene_tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plasmob::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using ByClass = Homology::ByClass;
constexpr std::size_t lanes = 4;
using Floats = hn::FixedTag<float, lanes>;
constexpr float tiny = 1e-12F;

/// A value for each class, in registers.
struct Classes {
    std::array<hn::Vec<Floats>, std::tuple_size_v<ByClass> / lanes> parts;

    HWY_INLINE explicit Classes(WordProfile profile) {
        const hn::RebindToUnsigned<Floats> whole;
        std::uint64_t bits = profile.bits & ((std::uint64_t{1} << 4 * class_count) - 1);
        for (auto& masses : parts) {
            const auto levels = hn::And(hn::Shr(hn::Set(whole, bits), hn::ShiftLeft<2>(hn::Iota(whole, 0))),
                                        hn::Set(whole, 15));
            // Two to that power, put together from its bits, but 0 for level 0.
            const auto powers = hn::ShiftLeft<23>(hn::Add(levels, hn::Set(whole, 127)));
            masses = hn::BitCast(Floats(), hn::IfThenZeroElse(hn::Eq(levels, hn::Zero(whole)), powers));
            bits >>= 4 * lanes;
        }
    }

    HWY_INLINE explicit Classes(const ByClass& values) {
        for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = hn::LoadU(Floats(), &values[i * lanes]);
    }

    [[nodiscard]] HWY_INLINE Classes times(Classes factors) const {
        for (std::size_t i = 0; i < parts.size(); ++i) factors.parts[i] = hn::Mul(parts[i], factors.parts[i]);
        return factors;
    }

    [[nodiscard]] HWY_INLINE Classes at_most(float limit) const {
        Classes limited = *this;
        for (auto& part : limited.parts) part = hn::Min(part, hn::Set(Floats(), limit));
        return limited;
    }

    [[nodiscard]] HWY_INLINE float total() const {
        return hn::GetLane(hn::SumOfLanes(Floats(), hn::Add(hn::Add(parts[0], parts[1]), parts[2])));
    }

    HWY_INLINE void add_to(ByClass& sums, float weight) const {
        for (std::size_t i = 0; i < parts.size(); ++i) {
            float* sum = &sums[i * lanes];
            hn::StoreU(hn::MulAdd(parts[i], hn::Set(Floats(), weight), hn::LoadU(Floats(), sum)), Floats(),
                       sum);
        }
    }
};

void tally_lone_word(WordProfile profile, const ByClass& equalising, Homology& homology) {
    const Classes likelihoods = Classes(profile).times(Classes(equalising));
    likelihoods.add_to(
        homology.sums[profile.group_level() <= 2 ? Homology::lone_rare : Homology::lone_common],
        1 / std::max(likelihoods.total(), tiny));
    ++homology.tallies[Homology::lone_words_found];
}

void tally_gene(std::span<const WordProfile> found, const ByClass& equalising, Homology& homology) {
    auto& sums = homology.sums;
    ByClass shares{};
    ByClass natural{};
    ByClass rare{};
    int mass_levels = 0;
    for (const WordProfile profile : found) {
        const Classes masses(profile);
        const Classes likelihoods = masses.times(Classes(equalising));
        // Without a mass both totals are 0, and so is what they divide.
        const float mass = masses.total();
        const float to_share = 1 / (likelihoods.total() + tiny);
        const unsigned level = std::max(profile.group_level(), 1U);
        likelihoods.add_to(shares, to_share);
        masses.add_to(natural, 1 / (mass + tiny));
        likelihoods.add_to(rare, to_share / static_cast<float>(1 << level));
        likelihoods.add_to(sums[Homology::in_one_group + Homology::commonness_of_level[level] - 1], to_share);
        masses.at_most(1).add_to(sums[Homology::held], 1);
        mass_levels += static_cast<int>(std::bit_width(static_cast<unsigned>(mass) | 1) - level);
    }

    const auto count = static_cast<float>(found.size());
    const float weight = std::min(1.0F, std::log2(count) / 3);
    const float to_rare_share = 1 / std::max(Classes(rare).total(), tiny);
    Classes(natural).add_to(sums[Homology::natural_share], 1);
    Classes(shares).add_to(sums[Homology::gene_share], weight / count);
    Classes(natural).add_to(sums[Homology::gene_natural_share], weight / count);
    Classes(rare).add_to(sums[Homology::gene_rare_share], weight * to_rare_share);
    for (std::size_t c = 0; c < class_count; ++c) {
        if (shares[c] == 0) continue;
        // The floor is the chance that a gene turns up in a class that it has not been seen in.
        constexpr float floor = 0.01F;
        sums[Homology::gene_log_share][c] += weight * std::log(1 + shares[c] / count / floor);
        sums[Homology::gene_log_rare_share][c] += weight * std::log(1 + rare[c] * to_rare_share / floor);
        homology.sharpest[c] = std::max(homology.sharpest[c], weight * shares[c] / count);
    }
    homology.tallies[Homology::gene_words_found] += count;
    homology.tallies[Homology::genes_found] += weight;
    homology.tallies[Homology::gene_mass_levels] += static_cast<float>(mass_levels);
}
}  // namespace plasmob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plasmob {
HWY_EXPORT(tally_lone_word);
HWY_EXPORT(tally_gene);

GeneTally::GeneTally(Homology& homology, const ClassScores& groups) : homology_(homology) {
    for (std::size_t c = 0; c < class_count; ++c) equalising_[c] = 1 / std::max(groups[c], 1.0F);
}

void GeneTally::add_lone_word(WordProfile found) {
    HWY_DYNAMIC_DISPATCH(tally_lone_word)(found, equalising_, homology_);
}

void GeneTally::add_gene(std::span<const WordProfile> found) {
    HWY_DYNAMIC_DISPATCH(tally_gene)(found, equalising_, homology_);
}
}  // namespace plasmob
#endif
