#include "plasmob/recon/assembly_graph.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_set>

namespace plasmob {
AssemblyGraph::AssemblyGraph(std::size_t contigs, std::span<const std::pair<ContigEnd, ContigEnd>> links)
    : linked_(2 * contigs) {
    for (const auto& [one, other] : links) {
        linked_[one].push_back(other);
        linked_[other].push_back(one);
    }
    for (auto& ends : linked_) {
        std::ranges::sort(ends);
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    }
}

std::vector<ContigNumber> AssemblyGraph::components(const std::vector<bool>& barrier) const {
    constexpr ContigNumber unseen = UINT32_MAX;
    std::vector<ContigNumber> component(linked_.size() / 2, unseen);
    for (ContigNumber first = 0; first < component.size(); ++first) {
        if (component[first] != unseen) continue;
        component[first] = first;
        if (barrier[first]) continue;
        for (std::vector<ContigNumber> waiting = {first}; !waiting.empty();) {
            const ContigNumber contig = waiting.back();
            waiting.pop_back();
            for (const ContigEnd end : {start_of(contig), end_of(contig)}) {
                for (const ContigEnd linked : linked_[end]) {
                    const ContigNumber next = contig_of(linked);
                    if (barrier[next] || component[next] != unseen) continue;
                    component[next] = first;
                    waiting.push_back(next);
                }
            }
        }
    }
    return component;
}

std::vector<AssemblyGraph::Arrival> AssemblyGraph::walk(ContigEnd from, std::span<const float> tolls,
                                                        std::size_t most) const {
    using Step = std::pair<float, ContigEnd>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
    const auto leave = [&](ContigEnd end, float cost) {
        const auto ways = linked_to(end);
        // A fork wider than a whole walk says nothing, and would make the work quadratic.
        if (ways.size() > most || std::isinf(cost)) return;
        for (const ContigEnd next : ways)
            steps.emplace(cost + std::log(static_cast<float>(ways.size())), next);
    };
    std::vector<Arrival> arrivals;
    std::unordered_set<ContigEnd> entered;
    for (leave(from, 0); !steps.empty() && arrivals.size() < most;) {
        const auto [cost, end] = steps.top();
        steps.pop();
        if (!entered.insert(end).second) continue;
        arrivals.push_back({end, cost});
        leave(opposite(end), cost + tolls[contig_of(end)]);
    }
    return arrivals;
}
}  // namespace plasmob
