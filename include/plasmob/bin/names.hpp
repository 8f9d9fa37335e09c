#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob {
/// Millions of short texts in one block of memory. Views are valid until the next add().
class NameList {
public:
    /// Throws UserError past 2^31 names.
    void add(std::string_view name);
    [[nodiscard]] std::uint32_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return {text_.data() + ends_[index], ends_[index + 1] - ends_[index]};
    }

private:
    std::string text_;
    std::vector<std::size_t> ends_ = {0};
};

/// Numbers distinct names in the order in which they come. A flat table, because the node of a standard
/// hash map would cost `bin` more than parsing the row that holds the name.
class NameIndex {
public:
    static constexpr std::uint32_t absent = UINT32_MAX;

    /// The number of `name`, which is size() if it is new.
    std::uint32_t add(std::string_view name);
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
    /// The number of each name, or `absent`; several times faster than find() on a large index.
    [[nodiscard]] std::vector<std::uint32_t> find_all(const NameList& names) const;
    /// Starts to fetch what add(name) will need from memory.
    void prefetch(std::string_view name) const;

    [[nodiscard]] std::uint32_t size() const { return names_.size(); }
    [[nodiscard]] std::string_view operator[](std::size_t number) const { return names_[number]; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = absent;
    };

    /// The slot that holds `name`, or else the vacant one where it belongs.
    [[nodiscard]] std::size_t place_of(std::string_view name, std::uint32_t hash) const;
    void grow();

    NameList names_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    /// What add() last returned: tables often repeat a name on many lines.
    std::uint32_t last_ = absent;
};
}  // namespace plasmob
