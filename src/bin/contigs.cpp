#include "plasmob/bin/contigs.hpp"

#include <algorithm>

namespace plasmob {
namespace {
constexpr std::uint64_t key_of(std::uint64_t id, std::uint32_t sample) {
    return id << 32 | sample;
}

constexpr auto contig_key = [](const Contig& contig) { return key_of(contig.id, contig.sample); };
}  // namespace

void Contigs::add(std::string_view id, std::string_view sample, const Call& call) {
    ids_.prefetch(id);
    Contig& contig = contigs_.emplace_back(Contig{PackedCall(call)});
    contig.sample = samples_.add(sample);
    contig.first_marker = markers_.size();
    contig.marker_count = call.markers.size();
    markers_.append_range(call.markers);
    if (!call.typing.empty()) {
        contig.typing = typings_.size();
        typings_.push_back(call.typing);
    }
    contig.id = ids_.add(id);
}

void Contigs::finish() {
    if (size() != ids_.size()) std::ranges::sort(contigs_, {}, contig_key);
}

std::pair<std::uint32_t, std::uint32_t> Contigs::between(std::uint64_t first_key,
                                                         std::uint64_t last_key) const {
    return {std::ranges::lower_bound(contigs_, first_key, {}, contig_key) - contigs_.begin(),
            std::ranges::upper_bound(contigs_, last_key, {}, contig_key) - contigs_.begin()};
}

std::pair<std::uint32_t, std::uint32_t> Contigs::with_id(std::uint32_t id) const {
    // Where no id repeats, ids and contigs are numbered alike.
    if (size() == ids_.size()) return {id, id + 1};
    return between(key_of(id, 0), key_of(id, UINT32_MAX));
}

std::pair<std::uint32_t, std::uint32_t> Contigs::with_id(std::uint32_t id, std::uint32_t sample) const {
    if (size() == ids_.size()) return {id, contigs_[id].sample == sample ? id + 1 : id};
    return between(key_of(id, sample), key_of(id, sample));
}
}  // namespace plasmob
