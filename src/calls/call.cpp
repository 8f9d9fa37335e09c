#include "plasmob/calls/call.hpp"

#include <algorithm>

namespace plasmob {
namespace {
constexpr std::array<std::string_view, 3> task_names = {"trans", "mob", "classify"};
}

std::string_view name_of(Task task) {
    return task_names[static_cast<std::size_t>(task)];
}

Task task_named(std::string_view name) {
    return static_cast<Task>(std::ranges::find(task_names, name) - task_names.begin());
}

std::string_view name_of(Evidence evidence) {
    constexpr std::array<std::string_view, 5> names = {"", "signature", "homology", "no-relaxase",
                                                       "relaxase"};
    return names[static_cast<std::size_t>(evidence)];
}

std::string_view name_of(Mobility mobility) {
    constexpr std::array<std::string_view, 5> names = {"", "no-relaxase", "oriT-only", "mobilizable",
                                                       "conjugative"};
    return names[static_cast<std::size_t>(mobility)];
}

std::string_view name_of(Topology topology) {
    constexpr std::array<std::string_view, 3> names = {"", "linear", "circular"};
    return names[static_cast<std::size_t>(topology)];
}

std::optional<Marker> deciding_relaxase(std::span<const Marker> markers) {
    for (const Marker& marker : markers) {
        if (is_relaxase(marker.gene) && marker.sure()) return marker;
    }
    return std::nullopt;
}
}  // namespace plasmob
