#include "plasmob/evidence/site_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/evidence/site_words.hpp"

namespace plasmob {
namespace {
static_assert(sizeof(SiteIndex::Posting) == 4);
constexpr std::size_t most_places = std::size_t{1} << 22;
/// About how many a long probe keeps.
constexpr std::size_t seeds_for_a_probe = 70;
/// In a probe this short, two mismatches can spoil every seed.
constexpr std::size_t longest_tiny_probe = 48;
constexpr std::size_t seeds_in_a_cell = 4;

struct StoredProbe {
    std::uint32_t kind;
    std::uint32_t length;
};

struct PlacedSeed {
    SiteSeed seed;
    std::size_t place;
    std::uint64_t packed;

    [[nodiscard]] std::uint64_t stranded_hash() const { return std::uint64_t{seed.hash} * 2 + seed.flipped; }
};

/// Runs of one or two bases would be met all over any genome.
bool is_plain(SequenceView bases) {
    std::size_t repeated = 0;
    for (std::size_t place = 2; place < bases.size(); ++place) repeated += bases[place] == bases[place - 2];
    return repeated + 5 > bases.size();
}

/// Adds the seeds that differ from these by one base.
void add_neighbours(std::vector<PlacedSeed>& seeds) {
    for (const PlacedSeed& one : std::vector(seeds)) {
        for (std::size_t i = 0; i < site_seed_span; ++i) {
            if (site_seed_shape[i] == '0') continue;
            for (std::uint64_t change = 1; change < 4; ++change) {
                const std::uint64_t packed = one.packed ^ change << (2 * i);
                seeds.push_back({SiteSeed(packed), one.place, packed});
            }
        }
    }
}

/// A short probe needs all its seeds, and a long one is found by a share of them. A seed that recurs in the
/// probe, as in iterons, does not say where the probe lies.
std::vector<PlacedSeed> choose_seeds(SequenceView bases) {
    std::vector<PlacedSeed> seeds;
    std::unordered_map<std::uint64_t, int> copies;
    for (std::size_t place = 0; place + site_seed_span <= bases.size(); ++place) {
        const auto part = bases.subspan(place, site_seed_span);
        if (usable_bases(part) < part.size() || is_plain(part)) continue;
        std::uint64_t packed = 0;
        for (std::size_t i = 0; i < part.size(); ++i) packed |= std::uint64_t{part[i]} << (2 * i);
        seeds.push_back({SiteSeed(packed), place, packed});
        ++copies[seeds.back().stranded_hash()];
    }
    // The step is odd, so that half of the seeds fall on places that are looked up, wherever the probe lies.
    const std::size_t step = (bases.size() / seeds_for_a_probe) | 1;
    const auto sampled = [&](const PlacedSeed& one) { return one.place % step == 0; };
    const auto single = [&](const PlacedSeed& one) { return copies[one.stranded_hash()] == 1; };
    const bool all_repeats =
        static_cast<std::size_t>(std::ranges::count_if(seeds, single)) < seeds.size() / 4;
    std::erase_if(seeds,
                  [&](const PlacedSeed& one) { return !sampled(one) || !(all_repeats || single(one)); });
    if (bases.size() <= longest_tiny_probe) add_neighbours(seeds);
    return seeds;
}

void add_seeds(ModelWriter& model, std::vector<PlacedSeed> seeds) {
    const std::size_t buckets = std::bit_ceil(seeds.size() / seeds_in_a_cell + 1);
    std::vector<std::uint32_t> cells(buckets);
    const auto bucket_of = [&](const PlacedSeed& one) {
        return SiteSeedFilter{cells}.cell_of(one.seed.hash);
    };
    std::ranges::stable_sort(seeds, {}, bucket_of);
    std::vector<std::uint32_t> starts(buckets + 1);
    std::vector<SiteIndex::Posting> postings;
    for (const PlacedSeed& one : seeds) {
        cells[bucket_of(one)] |= SiteSeedFilter::bits_of(one.seed.hash);
        ++starts[bucket_of(one) + 1];
        postings.push_back(
            {static_cast<std::uint32_t>(one.place), one.seed.flipped, SiteIndex::tag_of(one.seed.hash)});
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    model.add("filter", cells);
    model.add("buckets", starts);
    model.add("postings", postings);
}
}  // namespace

void add_site_probes(ModelWriter& model, std::span<const SiteProbe> probes) {
    std::vector<StoredProbe> stored;
    std::string names;
    std::vector<std::uint8_t> words;
    std::vector<PlacedSeed> seeds;
    for (const SiteProbe& probe : probes) {
        const std::size_t first = words.size();
        if (first + probe.bases.size() > most_places)
            throw UserError(
                fmt::format("the replicon and oriT probes have over {} bases in all", most_places));
        stored.push_back(
            {static_cast<std::uint32_t>(probe.kind), static_cast<std::uint32_t>(probe.bases.size())});
        names += fmt::format("{}\n{}\n", probe.name, probe.id);
        words.resize(first + probe.bases.size(), no_probe_word);
        hash_site_words(probe.bases, no_probe_word,
                        std::span(words).subspan(first, probe.bases.size() - site_word_length + 1));
        for (const PlacedSeed& one : choose_seeds(probe.bases))
            seeds.push_back({one.seed, first + one.place, one.packed});
    }
    model.set("seed", site_seed_shape);
    model.set("word", site_word_length);
    model.set("replicons", std::ranges::count(probes, SiteKind::replicon, &SiteProbe::kind));
    model.set("orits", std::ranges::count(probes, SiteKind::orit, &SiteProbe::kind));
    model.add("probes", stored);
    model.add("names", names);
    add_seeds(model, std::move(seeds));
    model.add("words", words);
}

SiteIndex::SiteIndex(ModelFile file) : file_(std::move(file)) {
    file_.require(file_.text("kind") == site_model_kind, "it is no index of replicons and oriTs");
    if (file_.text("seed") != site_seed_shape) {
        file_.fail(fmt::format("its seeds have the shape {}, and this plasmob uses {}",
                               excerpt(file_.text("seed")), site_seed_shape));
    }
    static_cast<void>(file_.number("word", site_word_length, site_word_length));
    filter_.cells = file_.array<std::uint32_t>("filter");
    file_.require(std::has_single_bit(filter_.cells.size()), "the size of its filter is no power of two");
    bucket_starts_ = file_.unchecked_array<std::uint32_t>("buckets", filter_.cells.size() + 1);
    postings_ = file_.unchecked_array<Posting>("postings");
    words_ = file_.unchecked_array<std::uint8_t>("words");
    file_.require(words_.size() <= most_places, "its probes are too long");

    const auto stored = file_.array<StoredProbe>("probes");
    const auto letters = file_.array<char>("names");
    const auto names = split({letters.data(), letters.size()}, '\n');
    file_.require(names.size() == 2 * stored.size() + 1, "the probes and their names do not tally");
    probes_.reserve(stored.size());
    std::uint32_t places = 0;
    for (const auto [kind, length] : stored) {
        const std::size_t number = probes_.size();
        const std::string_view name = names[2 * number];
        file_.require(kind <= static_cast<std::uint32_t>(SiteKind::orit) && length >= shortest_probe &&
                          length <= longest_probe && places + length <= words_.size(),
                      "a probe lies outside its array");
        file_.require(!name.empty() && name.find(',') == std::string_view::npos,
                      "a probe has no usable name");
        probes_.push_back({static_cast<SiteKind>(kind), name, names[2 * number + 1], places, length});
        places += length;
        probe_by_stretch_.resize((places + stretch - 1) / stretch, number);
    }
    file_.require(places == words_.size(), "the probes and their words do not tally");
}

std::span<const std::uint8_t> SiteIndex::words_of(const Probe& probe) const {
    const auto words = words_.subspan(probe.first_place, probe.length - site_word_length + 1);
    file_.check(std::as_bytes(words));
    return words;
}

std::span<const SiteIndex::Posting> SiteIndex::bucket(std::uint32_t hash) const {
    const std::uint32_t* start = &bucket_starts_[filter_.cell_of(hash)];
    file_.check_element(start);
    file_.check_element(start + 1);
    file_.require(start[0] <= start[1] && start[1] <= postings_.size(), "a bucket lies outside its array");
    const auto postings = postings_.subspan(start[0], start[1] - start[0]);
    file_.check(std::as_bytes(postings));
    return postings;
}
}  // namespace plasmob
