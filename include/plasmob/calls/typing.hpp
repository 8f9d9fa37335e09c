#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob {
/// Distinct names in alphabetical order, so that the order in which they were found does not show.
class NameSet {
public:
    NameSet() = default;
    /// From a cell, with commas between the names.
    explicit NameSet(std::string_view cell);

    void add(std::string_view name);
    void add(const NameSet& other);
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] bool empty() const { return names_.empty(); }
    [[nodiscard]] std::string text() const;

private:
    std::vector<std::string> names_;
};

/// The family of an oriT whose relaxase is not known.
inline constexpr std::string_view unknown_orit = "unknown";

/// Which plasmid a sequence is. All names are data of the models.
struct Typing {
    NameSet replicons;
    /// Mating-pair types.
    NameSet mpf;
    /// The relaxase families of the oriTs.
    NameSet orit;
    /// Empty where no reference plasmid is near.
    std::string nearest;
    std::optional<float> nearest_distance;
    std::string host;

    [[nodiscard]] bool empty() const {
        return replicons.empty() && mpf.empty() && orit.empty() && nearest.empty() && host.empty();
    }
};
}  // namespace plasmob
