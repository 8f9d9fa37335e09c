#include "plasmob/model/network_input.hpp"

#include <algorithm>

namespace plasmob {
void NetworkInput::assign(std::span<const SequenceView> windows) {
    for (SymbolRuns* branch : {&codons_, &hexamers_}) {
        branch->symbols.clear();
        branch->runs.clear();
        branch->places.clear();
    }
    for (const SequenceView window : windows) {
        add_codons(window);
        add_hexamers(window);
    }
}

void NetworkInput::add_codons(SequenceView window) {
    static_assert(network_window / 3 <= longest_run);
    const auto number = static_cast<std::uint32_t>(codons_.places.size());
    std::uint32_t places = 0;
    frames_.assign(window);
    for (std::size_t frame = 0; frame < SixFrames::count; ++frame) {
        const auto codons = frames_[frame];
        for_each_known_run(codons, {0, codons.size()}, [&](Interval run) {
            if (run.length() < kernel_length) return;
            codons_.runs.push_back({static_cast<std::uint32_t>(codons_.symbols.size()),
                                    static_cast<std::uint32_t>(run.length()), number});
            codons_.symbols.insert(codons_.symbols.end(), codons.begin() + run.begin,
                                   codons.begin() + run.end);
            places += run.length() - (kernel_length - 1);
        });
    }
    codons_.places.push_back(places);
}

void NetworkInput::add_hexamers(SequenceView window) {
    const auto number = static_cast<std::uint32_t>(hexamers_.places.size());
    auto& symbols = hexamers_.symbols;
    const auto first = static_cast<std::uint32_t>(symbols.size());
    std::uint32_t end = first;
    symbols.resize(first + window.size());
    for_each_kmer<kernel_length>(
        window, [&](std::uint64_t kmer) { symbols[end++] = canonical_index<kernel_length>[kmer]; });
    symbols.resize(end);
    for (std::uint32_t start = first; start < end; start += longest_run) {
        hexamers_.runs.push_back({start, std::min<std::uint32_t>(longest_run, end - start), number});
    }
    hexamers_.places.push_back(2 * (end - first));
}
}  // namespace plasmob
