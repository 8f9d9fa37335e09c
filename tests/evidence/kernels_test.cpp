#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "plasmob/evidence/gene_tally.hpp"
#include "plasmob/evidence/marker_search.hpp"
#include "support/proteins.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"

using namespace plasmob;
using namespace plasmob::testing;

namespace {
std::string in_letters(std::string protein) {
    for (char& residue : protein) residue = static_cast<char>(reduced_letter(residue));
    return protein;
}

/// Every place of every open frame against every place of every protein.
std::vector<SeedHit> plain_hits(const std::vector<std::string>& proteins, const Translation& translation,
                                const FrameParts& careful) {
    const std::string margin(wide_window.length, unknown_letter);
    const std::string indexed =
        margin + in_letters(std::accumulate(proteins.begin(), proteins.end(), std::string())) + margin;
    std::multimap<std::string, std::size_t> seeds;
    std::size_t first_residue = 0;
    for (const std::string& protein : proteins) {
        for (std::size_t place = 0; place + seed_length <= protein.size(); ++place) {
            const std::string seed = in_letters(protein.substr(place, seed_length));
            const std::set<char> kinds(seed.begin(), seed.end());
            if (kinds.size() >= 3 && !kinds.contains(unknown_letter))
                seeds.emplace(seed, first_residue + place);
        }
        first_residue += protein.size();
    }
    std::vector<SeedHit> hits;
    for (std::uint32_t frame = 0; frame < SixFrames::count; ++frame) {
        const std::string own = in_letters(translate(translation[frame])) + margin;
        for (const Interval open : translation.open_frames(frame)) {
            if (overlap(open, translation.owned(frame)) == 0) continue;
            const std::size_t step = seed_step(
                {open.length(), std::ranges::contains(translation.coding_frames(frame), open),
                 translation.is_in_the_clear(frame, open), std::ranges::contains(careful[frame], open)});
            for (std::uint32_t codon = open.begin; step > 0 && codon + seed_length <= open.end;
                 codon += step) {
                const auto agrees = [&](SeedWindow window, std::size_t residue) {
                    const std::size_t lead = std::min<std::size_t>(codon, window.lead);
                    std::size_t matches = 0;
                    for (std::size_t i = 0; i < window.length; ++i)
                        matches +=
                            own[codon - lead + i] == indexed[margin.size() + residue - lead + i] ? 1 : 0;
                    return matches >= window.fewest_matches;
                };
                for (auto [seed, end] = seeds.equal_range(own.substr(codon, seed_length)); seed != end;
                     ++seed) {
                    if (agrees(narrow_window, seed->second) || agrees(wide_window, seed->second))
                        hits.push_back({frame, codon, static_cast<std::uint32_t>(seed->second)});
                }
            }
        }
    }
    return hits;
}

using Shares = std::array<double, class_count>;

Shares shares_of(WordProfile profile, const ClassScores& groups) {
    Shares shares{};
    for (std::size_t c = 0; c < class_count; ++c)
        shares[c] = profile.mass_level(c) == 0 ? 0 : std::exp2(profile.mass_level(c)) / groups[c];
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= total;
    return shares;
}
}  // namespace

TEST_CASE("seed hits are those that comparing every place finds", "[evidence][property]") {
    Random random(21);
    // Relatives share seeds, which fills buckets past one vector.
    const std::string ancestor = random_protein(random, 150);
    std::vector<std::string> proteins = {"MKW", std::string(40, 'A'),
                                         random_protein(random, 60) + "X" + random_protein(random, 9)};
    for (int i = 0; i < 40; ++i) proteins.push_back(diverged(random, ancestor, 0.1));
    for (int i = 0; i < 40; ++i) proteins.push_back(random_protein(random, random.between(7, 900)));
    ModelWriter writer("test");
    add_seed_index(writer, std::vector<std::string_view>(proteins.begin(), proteins.end()));
    const ModelFile file(writer);
    const std::string residues = std::accumulate(proteins.begin(), proteins.end(), std::string());
    const SeedIndex index(file, residues);

    std::size_t all_hits = 0;
    for (std::size_t trial = 0; trial < 40; ++trial) {
        const std::string relative = diverged(random, proteins[3 + 2 * trial], trial % 4 * 0.2);
        const std::string gene = coding_dna(random, relative);
        const std::string letters = random_dna(random, trial == 8 ? 60'000 : trial % 3 * 700, 0.01) +
                                    (trial % 2 == 0 ? gene : reverse_complement_of(gene)) +
                                    random_dna(random, trial % 5);
        const Sequence bases = encode(letters);
        Translation translation;
        translation.assign(bases, trial % 7 == 0, trial % 6 == 5 ? Portion{1, 3} : Portion{});
        FrameParts careful;
        for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
            for (const Interval open : translation.open_frames(frame)) {
                if (overlap(open, translation.owned(frame)) > 0 && random.below(4) == 0)
                    careful[frame].push_back(open);
            }
        }
        const auto expected = plain_hits(proteins, translation, careful);
        all_hits += expected.size();
        on_every_target([&] {
            std::vector<SeedHit> hits;
            index.find(translation, &careful, hits);
            CAPTURE(trial, hits.size(), expected.size());
            REQUIRE((hits == expected));
        });
    }
    CHECK(all_hits > 5000);
}

TEST_CASE("a marker model whose numbers make no sense is refused or searched safely",
          "[evidence][property]") {
    Random random(22);
    const std::vector<MarkerReference> references = {{Gene::mobf, "f", random_protein(random, 90)},
                                                     {Gene::mobq, "q", random_protein(random, 70)}};
    ModelWriter whole("markers");
    add_marker_references(whole, references);
    const ModelFile sound(whole);
    Translation translation;
    translation.assign(encode(coding_dna(random, references[0].protein + references[1].protein)), false);
    const std::array names = {"references",  "residues",           "names",
                              "seed_filter", "seed_bucket_starts", "seed_entries"};
    int refused = 0;
    for (std::size_t trial = 0; trial < 120; ++trial) {
        ModelWriter writer("markers");
        writer.set("seed_length", seed_length);
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto stored = sound.array<std::uint8_t>(names[i]);
            std::vector bytes(stored.begin(), stored.end());
            if (i == trial % names.size()) bytes[random.below(bytes.size())] = random.below(256);
            writer.add(names[i], bytes);
        }
        const std::string refusal =
            refusal_of([&] { std::ignore = find_markers(MarkerIndex(ModelFile(writer)), translation); });
        REQUIRE((refusal.empty() || holds(refusal, "damaged")));
        refused += refusal.empty() ? 0 : 1;
    }
    CHECK(refused > 30);
}

TEST_CASE("a gene's words are tallied by their holders", "[evidence][property]") {
    Random random(24);
    std::vector<WordFacts> words(500);
    OriginTally expected;
    for (auto& [profile, others] : words) {
        const std::size_t highest = random.below(10);
        std::size_t reached = 0;
        for (std::size_t c = 0; c < class_count; ++c) {
            const std::size_t level = random.below(highest + 1);
            profile.bits |= level << 4 * c;
            reached = std::max(reached, level);
        }
        if (reached > 0) profile.bits |= random.between(1, 15) << 4 * class_count;
        others = {static_cast<std::uint8_t>(random.below(3)), static_cast<std::uint8_t>(random.below(3))};
        const bool in_chromosome = others.chromosomes > 0;
        if (reached > 0)
            ++expected.words_by_mass[2 * std::min((reached - 1) / 2, 3UZ) + (in_chromosome ? 1 : 0)];
        if (others.viruses > 0) ++expected.viral_words[in_chromosome ? 2 : others.viruses - 1];
    }
    OriginTally tally;
    tally.add_gene(words);
    CHECK(tally.words_by_mass == expected.words_by_mass);
    CHECK(tally.viral_words == expected.viral_words);
}

TEST_CASE("a gene's tallies are sums of its words' class shares", "[evidence][property]") {
    Random random(23);
    ClassScores groups{};
    ClassScores alike{};
    for (float& count : groups) count = static_cast<float>(random.between(1, 900));
    alike.fill(1);
    std::vector<WordProfile> words(37);
    for (WordProfile& word : words) {
        word.bits = random.between(1, 15) << 4 * class_count | random.between(1, 15)
                                                                   << 4 * random.below(class_count);
        for (int more = 0; more < 3; ++more) word.bits |= random.below(16) << 4 * random.below(class_count);
    }
    on_every_target([&] {
        Homology homology;
        GeneTally tally(homology, groups);
        tally.add_gene(words);
        tally.add_lone_word(words[0]);
        const auto& sums = homology.sums;
        for (std::size_t c = 0; c < class_count; ++c) {
            double share = 0;
            double natural = 0;
            double rare = 0;
            double all_rare = 0;
            double in_many_groups = 0;
            int held = 0;
            for (const WordProfile word : words) {
                const double own = shares_of(word, groups)[c];
                share += own;
                natural += shares_of(word, alike)[c];
                rare += own / std::exp2(word.group_level());
                all_rare += 1 / std::exp2(word.group_level());
                in_many_groups += word.group_level() >= 6 ? own : 0;
                held += own > 0 ? 1 : 0;
            }
            CHECK(sums[Homology::gene_share][c] == Approx(share / 37));
            CHECK(sums[Homology::gene_log_share][c] == Approx(std::log(1 + 100 * share / 37)));
            CHECK(sums[Homology::natural_share][c] == Approx(natural));
            CHECK(sums[Homology::gene_rare_share][c] == Approx(rare / all_rare));
            CHECK(sums[Homology::in_many_groups][c] == Approx(in_many_groups));
            CHECK(sums[Homology::held][c] == held);
            CHECK(sums[Homology::lone_rare][c] + sums[Homology::lone_common][c] ==
                  Approx(shares_of(words[0], groups)[c]));
        }
    });
}
