#pragma once
#include <optional>
#include <vector>

#include "plasmob/calls/call.hpp"
#include "plasmob/evidence/site_search.hpp"
#include "plasmob/evidence/sketch_index.hpp"
#include "plasmob/seq/oriented.hpp"

namespace plasmob {
/// Says which plasmid a sequence is: its replicons, oriTs and nearest relative. What a folder has no model
/// for stays empty. Thread-safe.
class PlasmidTyper {
public:
    /// Throws UserError for a damaged model.
    PlasmidTyper(const std::filesystem::path& folder, Task task);

    /// Fills in the call's typing, once it has its markers. `trans` and `mob` show only what an oriT does to
    /// the mobility, and so get nothing else. Returns the sites to list, placed on the sequence as given.
    std::vector<SiteHit> type(const Oriented& sequence, Call& call) const;

private:
    Task task_;
    std::optional<SiteIndex> sites_;
    std::vector<SketchIndex> sketches_;
};
}  // namespace plasmob
