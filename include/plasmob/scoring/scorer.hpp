#pragma once
#include <memory>
#include <optional>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/evidence/site_search.hpp"
#include "plasmob/io/shape.hpp"
#include "plasmob/scoring/model_set.hpp"

namespace plasmob {
/// A record with fewer A, C, G and T than this gets no score.
inline constexpr std::size_t fewest_usable_bases = 50;

/// A sequence to be called, and what is known of it.
struct Query {
    SequenceView bases;
    Shape shape = {Topology::unknown, {0, bases.size()}};
    /// A whole molecule, as every circle is.
    bool complete = shape.topology == Topology::circular;
    std::optional<float> depth = {};
};

/// `listed_complete` says that the user knows the record to be whole. It is then a circle too, unless its
/// file or `topology` says that it is linear.
[[nodiscard]] Query query_of(const Record& record, TopologyChoice topology, bool listed_complete = false);

/// Where in a record the things lie that its call names. Valid while the scorer lives.
struct Findings {
    std::vector<MarkerHit> markers;
    std::vector<SiteHit> sites;
};

/// Turns sequences into calls. Thread-safe.
class Scorer {
public:
    /// Throws UserError for a missing or damaged model.
    explicit Scorer(const ScorerSettings& settings);
    ~Scorer();

    /// One call for each query, and the same in `findings` if given; many short ones are quicker together.
    /// Throws UserError on meeting a damaged part of a model.
    [[nodiscard]] std::vector<Call> call(std::span<const Query> queries, ThreadPool& pool,
                                         std::vector<Findings>* findings = nullptr) const;

private:
    struct Models;
    std::unique_ptr<const Models> models_;
};
}  // namespace plasmob
