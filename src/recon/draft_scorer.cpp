#include "plasmob/recon/draft_scorer.hpp"

#include <utility>

#include "plasmob/evidence/references.hpp"
#include "plasmob/evidence/relatives.hpp"
#include "plasmob/model/model_folder.hpp"

namespace plasmob {
namespace {
ScorerSettings without_screen(ScorerSettings settings) {
    settings.screen = false;
    return settings;
}

Query query_of(const DraftContig& contig) {
    return {contig.bases, contig.shape, contig.whole, contig.depth};
}
}  // namespace

DraftScorer::DraftScorer(const ScorerSettings& settings)
    : scorer_(settings),
      unscreened_(without_screen(settings)),
      references_(open_sketches(model_folder(settings.models))) {}

std::vector<Holder> DraftScorer::holders_of(const DraftContig& contig) const {
    std::vector<Holder> holders;
    if (!contig.call.origin) return holders;
    for (const Likeness& likeness : find_containing(references_, contig.bases)) {
        std::uint32_t number = likeness.reference;
        for (const SketchIndex* earlier = references_.data(); earlier != likeness.index; ++earlier)
            number += earlier->references();
        holders.push_back({number, likeness.containment(), likeness.shared / likeness.in_reference});
    }
    return holders;
}

void DraftScorer::call(Draft& draft, ThreadPool& pool) const {
    std::vector<Query> queries;
    queries.reserve(draft.contigs.size());
    for (const DraftContig& contig : draft.contigs) queries.push_back(query_of(contig));
    std::vector<Call> calls = scorer_.call(queries, pool);
    pool.for_each(calls.size(), [&](std::size_t i) {
        draft.contigs[i].call = std::move(calls[i]);
        draft.contigs[i].holders = holders_of(draft.contigs[i]);
    });
}

void DraftScorer::add_plasmid_answers(Draft& draft, std::span<const ContigNumber> contigs,
                                      ThreadPool& pool) const {
    std::vector<Query> queries;
    std::vector<Call*> lacking;
    for (const ContigNumber number : contigs) {
        DraftContig& contig = draft.contigs[number];
        if (!contig.call.is_no_plasmid()) continue;
        queries.push_back(query_of(contig));
        lacking.push_back(&contig.call);
    }
    std::vector<Call> calls = unscreened_.call(queries, pool);
    for (std::size_t i = 0; i < calls.size(); ++i) {
        calls[i].origin_scores = lacking[i]->origin_scores;
        *lacking[i] = std::move(calls[i]);
    }
}
}  // namespace plasmob
