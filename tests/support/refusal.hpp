#pragma once
#include <string>
#include <string_view>

#include "plasmob/base/error.hpp"

namespace plasmob::testing {
/// The message of the UserError that `action` throws; empty if it throws none.
template <class Action>
std::string refusal_of(const Action& action) {
    try {
        action();
    } catch (const UserError& error) {
        return error.what();
    }
    return "";
}

inline bool holds(std::string_view text, std::string_view part) {
    return text.contains(part);
}
}  // namespace plasmob::testing
