#pragma once
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "plasmob/calls/call.hpp"

namespace plasmob {
/// The records and bases of each class in a run.
class RunSummary {
public:
    void add(const Call& call);
    void merge(const RunSummary& other);

    /// A few lines for people.
    void log(double seconds) const;

private:
    struct Amount {
        std::size_t records = 0;
        std::size_t bases = 0;
    };
    std::map<std::string_view, Amount> by_label_;
};
}  // namespace plasmob
