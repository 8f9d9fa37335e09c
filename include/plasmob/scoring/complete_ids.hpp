#pragma once
#include <atomic>
#include <map>
#include <string>
#include <string_view>

namespace plasmob {
/// The records that a user lists as whole plasmids.
class CompleteIds {
public:
    CompleteIds() = default;
    /// Takes a list or a table, as read_circle_list does. Throws UserError.
    explicit CompleteIds(const std::string& path);

    /// Thread-safe.
    [[nodiscard]] bool claim(std::string_view id);
    /// Warns of the ids that were never claimed.
    void warn_of_unclaimed() const;

private:
    std::map<std::string, std::atomic<bool>, std::less<>> claimed_;
};
}  // namespace plasmob
