#include "plasmob/train/near_copies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "plasmob/base/random.hpp"
#include "plasmob/seq/kmers.hpp"

namespace plasmob {
namespace {
constexpr unsigned k = 21;
constexpr std::size_t sketch_size = 1000;
/// Near-copies share two in three hashes, so they all but surely share one of their lowest few.
constexpr std::size_t probes = 12;

using Sketch = std::vector<std::uint64_t>;

Sketch sketch_of(SequenceView bases) {
    Sketch hashes;
    std::uint64_t ceiling = UINT64_MAX;
    const auto keep_lowest = [&] {
        std::ranges::sort(hashes);
        hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
        if (hashes.size() < sketch_size) return;
        hashes.resize(sketch_size);
        ceiling = hashes.back();
    };
    for_each_kmer<k>(bases, [&](std::uint64_t kmer) {
        const std::uint64_t hash = scramble(std::min(kmer, reverse_complement_kmer<k>(kmer)));
        if (hash >= ceiling) return;
        hashes.push_back(hash);
        if (hashes.size() == 2 * sketch_size) keep_lowest();
    });
    keep_lowest();
    return hashes;
}

bool are_near(const Sketch& a, const Sketch& b) {
    std::size_t either = 0;
    std::size_t both = 0;
    for (std::size_t i = 0, j = 0; either < sketch_size && (i < a.size() || j < b.size()); ++either) {
        const bool in_a = j == b.size() || (i < a.size() && a[i] <= b[j]);
        const bool in_b = i == a.size() || (j < b.size() && b[j] <= a[i]);
        both += in_a && in_b ? 1 : 0;
        i += in_a ? 1 : 0;
        j += in_b ? 1 : 0;
    }
    const double least_jaccard = 1 / (2 * std::exp(k * near_copy_distance) - 1);
    return static_cast<double>(both) >= least_jaccard * static_cast<double>(either);
}
}  // namespace

Linkage::Linkage(std::size_t count) : earlier_(count) {
    std::ranges::iota(earlier_, 0);
}

void Linkage::link(std::size_t a, std::size_t b) {
    a = first_of(a);
    b = first_of(b);
    earlier_[std::max(a, b)] = std::min(a, b);
}

std::size_t Linkage::first_of(std::size_t thing) {
    while (earlier_[thing] != thing) thing = earlier_[thing] = earlier_[earlier_[thing]];
    return thing;
}

std::vector<std::size_t> Linkage::firsts() {
    for (std::size_t thing = 0; thing < earlier_.size(); ++thing) earlier_[thing] = first_of(thing);
    return earlier_;
}

std::vector<std::size_t> group_near_copies(std::span<const SequenceView> sequences, ThreadPool& pool) {
    std::vector<Sketch> sketches(sequences.size());
    pool.for_each(sequences.size(), [&](std::size_t i) { sketches[i] = sketch_of(sequences[i]); });

    Linkage linkage(sequences.size());
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> holders;
    std::vector<std::size_t> last_compared(sequences.size(), SIZE_MAX);
    for (std::size_t i = 0; i < sequences.size(); ++i) {
        for (const std::uint64_t hash : std::span(sketches[i]).first(std::min(probes, sketches[i].size()))) {
            for (const std::size_t earlier : holders[hash]) {
                if (std::exchange(last_compared[earlier], i) == i) continue;
                if (linkage.first_of(earlier) != linkage.first_of(i) &&
                    are_near(sketches[earlier], sketches[i]))
                    linkage.link(earlier, i);
            }
            holders[hash].push_back(i);
        }
    }
    return linkage.firsts();
}
}  // namespace plasmob
