#include <algorithm>
#include <cmath>

#include "plasmob/evidence/site_search.hpp"
#include "plasmob/evidence/site_seed_scan.hpp"
#include "plasmob/io/gene_hits.hpp"
#include "plasmob/scoring/gene_rows.hpp"
#include "plasmob/train/train_sites.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/sequences.hpp"
#include "support/targets.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
SiteProbe probe(const std::string& name, const std::string& letters, SiteKind kind = SiteKind::replicon) {
    return {kind, name, name + "_1", encode(letters)};
}

ModelWriter model_of(const std::vector<SiteProbe>& probes) {
    ModelWriter model(site_model_kind);
    add_site_probes(model, probes);
    return model;
}

SiteIndex index_of(const std::vector<SiteProbe>& probes) {
    return SiteIndex(ModelFile(model_of(probes)));
}

std::string names_in(const SiteIndex& index, const std::string& letters, bool circular = false) {
    std::string names;
    for (const SiteHit& hit : find_sites(index, encode(letters), circular))
        names.append(hit.name).append(" ");
    return names;
}

std::string mutated(Random& random, std::string letters, double share) {
    for (char& letter : letters) {
        if (random.unit() < share) letter = "ACGT"[(encode_base(letter) + random.between(1, 3)) % 4];
    }
    return letters;
}

std::string repeated(const std::string& unit, std::size_t copies) {
    std::string letters;
    while (copies-- > 0) letters += unit;
    return letters;
}

/// The names and ids that a file with this one header gives.
std::string read_header(const std::string& header, SiteKind kind) {
    const TempFolder folder;
    Random random(1);
    const std::vector paths{folder.write("probes.fa", ">" + header + "\n" + random_dna(random, 100) + "\n")};
    const SiteIndex index(
        ModelFile(kind == SiteKind::orit ? train_sites({}, paths) : train_sites(paths, {})));
    return std::string(index.probes()[0].name) + " " + std::string(index.probes()[0].id);
}
}  // namespace

TEST_CASE("the scan for site seeds agrees with trying each seed", "[sites][property]") {
    Random random(Catch::rngSeed());
    on_every_target([&] {
        for (int trial = 0; trial < 10; ++trial) {
            std::vector<std::uint32_t> cells(std::size_t{1} << random.below(10));
            for (std::uint32_t& cell : cells) cell = random.next();
            const SiteSeedFilter filter{cells};
            const Sequence bases = encode(random_dna(random, site_scan_bases, 0.01));
            const std::size_t places = trial == 0 ? site_scan_places : random.below(site_scan_places);
            std::vector<std::pair<std::size_t, std::uint32_t>> expected;
            for (std::size_t place = 0; place < places; place += site_seed_stride) {
                std::uint64_t packed = 0;
                for (std::size_t i = 0; i < site_seed_span; ++i)
                    packed |= std::uint64_t{bases[place + i] & 3U} << (2 * i);
                const std::uint32_t hash = SiteSeed(packed).hash;
                if ((SiteSeedFilter::bits_of(hash) & ~cells[filter.cell_of(hash)]) == 0)
                    expected.emplace_back(place, hash);
            }
            decltype(expected) found;
            for (const PassedSeed& seed :
                 scan_site_seeds(std::span(bases).first<site_scan_bases>(), places, filter))
                found.emplace_back(seed.place, SiteSeed(seed.bases).hash);
            CAPTURE(Catch::rngSeed(), trial);
            REQUIRE(found == expected);
        }
    });
}

TEST_CASE("a copy of a probe is found on either strand and across the origin", "[sites][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 100; ++trial) {
        const std::string site =
            random_dna(random, random.between(shortest_probe + 6, trial % 2 == 0 ? 60 : 1500));
        const SiteIndex index =
            index_of({probe("other", random_dna(random, 200)), probe("it", site, SiteKind::orit)});
        const bool reverse = random.below(2) == 0;
        const bool circular = random.below(2) == 0;
        const std::size_t flank = trial % 3 == 0 ? 0 : random.below(5000);
        std::string letters = (reverse ? reverse_complement_of(site) : site) +
                              random_dna(random, flank + (circular ? 1 : 0), 0.01);
        const std::size_t begin =
            circular ? letters.size() - 1 - random.below(site.size()) : random.below(flank + 1);
        std::rotate(letters.begin(), letters.end() - begin, letters.end());
        const auto hits = find_sites(index, encode(letters), circular);
        CAPTURE(Catch::rngSeed(), trial, site.size(), flank, circular);
        REQUIRE(hits.size() == 1);
        CHECK((hits[0].kind == SiteKind::orit && hits[0].name == "it" && hits[0].probe == "it_1"));
        CHECK(hits[0].place == Interval{begin, begin + site.size()});
        CHECK((hits[0].reverse == reverse && hits[0].identity == 1 && hits[0].coverage == 1));
    }
}

TEST_CASE("a site's identity is near a count of the bases that match", "[sites][property]") {
    Random random(Catch::rngSeed());
    for (int trial = 0; trial < 50; ++trial) {
        const std::string site = random_dna(random, random.between(600, 1000));
        std::string copy = mutated(random, site, 0.1 * random.unit());
        double matches = 0;
        for (std::size_t i = 0; i < site.size(); ++i) matches += site[i] == copy[i];
        const std::size_t inserted = random.below(10);
        copy.insert(random.between(100, 500), random_dna(random, inserted));
        if (trial % 2 == 0) copy = reverse_complement_of(copy);
        const SiteIndex index = index_of({probe("it", site)});
        const auto hits =
            find_sites(index, encode(random_dna(random, 300) + copy + random_dna(random, 300)), false);
        CAPTURE(Catch::rngSeed(), trial);
        REQUIRE(hits.size() == 1);
        CHECK(std::abs(hits[0].identity - matches / copy.size()) < 0.025);
        CHECK(hits[0].coverage > 0.95);
    }
}

TEST_CASE("each place gets its best name, within the limits", "[sites]") {
    Random random(1);
    const std::string site = random_dna(random, 600);
    const std::string variant = mutated(random, site, 0.05);
    const std::string spacer = random_dna(random, 500);
    const SiteIndex index = index_of({probe("A", site), probe("B", variant)});
    CHECK(names_in(index, variant + site + spacer + reverse_complement_of(variant)) == "B A B ");
    CHECK(names_in(index, site.substr(300) + spacer + site.substr(0, 300), true) == "A ");
    CHECK(names_in(index, site.substr(300) + spacer + site.substr(0, 300)).empty());
    CHECK(names_in(index, site.substr(100)) == "A ");
    CHECK(names_in(index, site.substr(140) + std::string(500, 'N')).empty());
    CHECK(names_in(index, site.substr(0, 100) + mutated(random, site.substr(100), 0.35)).empty());
    for (const std::size_t length : {0, 1, 17, 40})
        CHECK(names_in(index, site.substr(0, length), true).empty());

    const SiteIndex nested =
        index_of({probe("A", site), probe("MOBP", site.substr(100, 80), SiteKind::orit)});
    CHECK(names_in(nested, site) == "A MOBP ");
}

TEST_CASE("repeats neither hide a site nor stall the search", "[sites]") {
    Random random(2);
    const std::string iteron = random_dna(random, 22);
    const std::string site = repeated(iteron, 8) + random_dna(random, 200) + std::string(40, 'A');
    const std::string short_site = random_dna(random, 50);
    const SiteIndex index = index_of(
        {probe("A", site), probe("B", short_site), probe("C", repeated(random_dna(random, 20), 10))});
    CHECK(names_in(index, repeated(iteron, 5000) + site + std::string(100'000, 'A')) == "A ");
    CHECK(find_sites(index, encode(repeated(short_site, 2000)), true).size() == 2000);
}

TEST_CASE("a damaged index of sites is refused", "[sites]") {
    Random random(3);
    const std::string site = random_dna(random, 20'000);
    const TempFolder folder;
    std::string bytes = model_of({probe("A", site)}).bytes();
    bytes[bytes.size() - 100] ^= 1;
    const std::string path = folder.write("sites.model", bytes);
    CHECK(!refusal_of([&] { names_in(SiteIndex(ModelFile(path, site_model_kind)), site); }).empty());

    ModelWriter other = model_of({probe("A", site)});
    other.set("seed", "111");
    CHECK(holds(refusal_of([&] { const SiteIndex index{ModelFile(other)}; }), "shape"));
    CHECK(holds(refusal_of([&] { index_of({probe("A,B", site)}); }), "no usable name"));
    CHECK(names_in(index_of({}), site).empty());
}

TEST_CASE("probes are named from the headers of PlasmidFinder, ABRicate and MOB-suite", "[sites][train]") {
    const auto replicon = [](const std::string& header) { return read_header(header, SiteKind::replicon); };
    const auto orit = [](const std::string& header) { return read_header(header, SiteKind::orit); };
    CHECK(replicon("IncI(Gamma)|IncI_Gamma_1|AP011954") == "IncI(Gamma) IncI_Gamma_1");
    CHECK(replicon("IncI1-I(Alpha)_1__AP005147") == "IncI1-I(Alpha) IncI1-I(Alpha)_1__AP005147");
    CHECK(replicon("repUS28_repE(pQY182)_AP013037").starts_with("repUS28 "));
    CHECK(replicon("repA(dmsm701b_NDM1)_1__CP095679").starts_with("repA(dmsm701b_NDM1) "));
    CHECK(replicon("repB_KLEB_VIR_AP006726").starts_with("repB_KLEB_VIR "));
    CHECK(replicon("plasmidfinder~~~Col(BS512)_1~~~NC_010656~~~ Col(BS512)_1__NC_010656") ==
          "Col(BS512) Col(BS512)_1");
    CHECK(replicon("mine") == "mine mine");
    CHECK(orit("MOBP|CP019995") == "MOBP CP019995");
    CHECK(orit("NC_009716|MOBF") == "MOBF NC_009716");
    CHECK(orit("unknown|U40259") == "unknown U40259");
    CHECK(orit("CP002136MOB_unknown") == "unknown CP002136");

    CHECK(holds(refusal_of([&] { replicon("a,b"); }), "without commas"));
    CHECK(holds(refusal_of([&] { orit("IncX3|IncX3_1|JN247852"); }), "names no relaxase family"));
    const TempFolder folder;
    const auto refusal = [&](const std::string& text) {
        return refusal_of(
            [&] { static_cast<void>(train_sites(std::vector{folder.write("probes.fa", text)}, {})); });
    };
    CHECK(holds(refusal(">short\nACGT\n"), "probes.fa: the probe 'short' has under 30"));
    CHECK(holds(refusal(">long\n" + std::string(longest_probe + 1, 'A') + "\n"), "not the whole plasmid"));
    CHECK(holds(refusal(""), "probes.fa"));
}

TEST_CASE("the --genes file holds sites among the genes", "[sites][gff]") {
    MarkerHit gene{};
    gene.place = {40, 70};
    gene.marker = {Gene::mobf, 0.75F};
    const std::vector<SiteHit> sites = {{SiteKind::orit, "MOBF", "AF197335", {90, 130}, true, 0.875F, 1},
                                        {SiteKind::replicon, "Inc;B/O", "probe", {0, 30}, false, 1, 0.9F}};
    std::string rows;
    append_gene_rows(rows, "p", 100, std::span(&gene, 1), "s", sites);
    CHECK(holds(rows, "Is_circular=true"));
    CHECK(holds(rows,
                "p\tplasmob\toriT\t91\t130\t.\t-\t.\tID=s:p:3;Name=MOBF;sample=s;reference=AF197335;identity="
                "0.875;coverage=1.000\n"));

    const TempFolder folder;
    LineReader genes(folder.write("genes.gff", rows));
    CHECK(next_gene_hit(genes).value().place == gene.place);
    CHECK(!next_gene_hit(genes));
    LineReader all(folder.path("genes.gff"));
    const auto replicon = std::get<ListedSite>(next_gene_or_site(all).value());
    CHECK((replicon.id == "p" && replicon.sample == "s" && replicon.name == "Inc;B/O" && !replicon.orit));
    CHECK(std::holds_alternative<GeneHit>(next_gene_or_site(all).value()));
    const auto orit = std::get<ListedSite>(next_gene_or_site(all).value());
    CHECK((orit.orit && orit.reverse && orit.place == sites[0].place && orit.identity == 0.875F));
}
}  // namespace plasmob::testing
