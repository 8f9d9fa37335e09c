#include "plasmob/iea/circle_genes.hpp"

#include <algorithm>

#include "plasmob/genes/gene_finder.hpp"
#include "plasmob/seq/oriented.hpp"

namespace plasmob {
namespace {
/// Longer than nearly any gene, and enough for the finder to choose alike at both copies of the origin.
constexpr std::size_t widest_margin = 30'000;

/// The circle between `margin` bases of its own end and of its own start.
Sequence unrolled(SequenceView circle, std::size_t margin) {
    const Oriented oriented(circle, true);
    const SequenceView once = oriented.bases();
    Sequence bases;
    bases.reserve(once.size() + 2 * margin);
    for (const SequenceView piece : {once.last(margin), once, once.first(margin)}) bases.append_range(piece);
    return bases;
}
}  // namespace

void add_circle_genes(SequenceView circle, const GeneticCode& code, ThreadPool& pool, CodonUsage& usage) {
    const std::size_t margin = std::min(circle.size(), widest_margin);
    const Sequence bases = unrolled(circle, margin);
    const Interval once = {margin, margin + circle.size()};
    for (const FoundGene& gene : find_genes(bases, code, &pool)) {
        // By its stop, which all forms of a gene share.
        if (once.contains(gene.reverse ? gene.span.begin : gene.span.end - 1))
            usage.add_gene(slice(SequenceView(bases), gene.span), code, gene.reverse);
    }
}
}  // namespace plasmob
