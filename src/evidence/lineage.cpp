#include "plasmob/evidence/lineage.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
/// Takes the last name off a lineage.
std::string_view pop_lowest(std::string_view& lineage) {
    const std::size_t cut = lineage.rfind(';');
    if (cut == std::string_view::npos) return std::exchange(lineage, {});
    const std::string_view lowest = lineage.substr(cut + 1);
    lineage = lineage.substr(0, cut);
    return lowest;
}

bool holds(std::string_view lineage, std::string_view taxon) {
    for (auto at = lineage.find(taxon); at != std::string_view::npos; at = lineage.find(taxon, at + 1)) {
        const std::size_t end = at + taxon.size();
        if ((at == 0 || lineage[at - 1] == ';') && (end == lineage.size() || lineage[end] == ';'))
            return true;
    }
    return false;
}

bool is_no_name(std::string_view name) {
    return is_any_of(name, {"", "-", "NA", "unknown", "uncultured", "unclassified", "unidentified"});
}
}  // namespace

std::string tidy_lineage(std::string_view text) {
    std::vector<std::string_view> names;
    for (std::string_view name : split(text, ';')) {
        name = trim(name);
        if (name.find("__") == 1) name.remove_prefix(3);
        if (!is_no_name(name)) names.push_back(name);
    }
    return joined(names, ";");
}

std::string genus_of(std::string_view host) {
    if (host.contains("metagenome")) return "";
    std::string plain(host);
    std::erase_if(plain,
                  [](char letter) { return std::string_view("\"'[];").find(letter) != std::string::npos; });
    const auto words = split(trim(plain), ' ');
    if (words[0] == "Candidatus" && words.size() > 1) return joined(std::span(words).first(2), " ");
    // `E. coli` does not say which genus.
    const bool is_genus =
        !is_no_name(words[0]) && words[0][0] != lower_case(words[0][0]) && !words[0].contains('.');
    return is_genus ? std::string(words[0]) : "";
}

std::string_view common_taxon(std::span<const LineageVote> votes, float share, unsigned doubt) {
    if (votes.empty()) return {};
    const auto standing = [](const LineageVote& vote) { return std::tie(vote.weight, vote.lineage); };
    for (std::string_view rest = std::ranges::max(votes, {}, standing).lineage; !rest.empty();) {
        const std::string_view taxon = pop_lowest(rest);
        std::size_t within = 0;
        std::size_t all = std::exchange(doubt, 0);
        for (const LineageVote& vote : votes) {
            within += holds(vote.lineage, taxon) ? vote.weight : 0;
            all += vote.weight;
        }
        if (static_cast<float>(within) >= share * static_cast<float>(all)) return taxon;
    }
    return {};
}
}  // namespace plasmob
