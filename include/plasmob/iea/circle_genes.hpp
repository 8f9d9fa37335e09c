#pragma once
#include "plasmob/base/thread_pool.hpp"
#include "plasmob/iea/codon_usage.hpp"

namespace plasmob {
/// Finds the genes of a circle and adds each to `usage` once, those across the origin too. Neither rotation
/// nor strand changes the result. Thread-safe.
void add_circle_genes(SequenceView circle, const GeneticCode& code, ThreadPool& pool, CodonUsage& usage);
}  // namespace plasmob
