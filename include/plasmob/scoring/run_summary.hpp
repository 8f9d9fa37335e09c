#pragma once
#include <cstddef>
#include <map>
#include <string_view>

#include "plasmob/calls/call.hpp"

namespace plasmob {
/// The records and bases of each class in a run; for `classify`, of each origin.
class RunSummary {
public:
    explicit RunSummary(Task task) : task_(task) {}

    void add(const Call& call);
    void merge(const RunSummary& other);

    /// A few lines for people.
    void log(double seconds) const;

private:
    struct Amount {
        std::size_t records = 0;
        std::size_t bases = 0;
    };

    Task task_;
    std::map<std::string_view, Amount> by_label_;
    std::array<std::size_t, origin_count + 1> bases_by_origin_{};
};
}  // namespace plasmob
