#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace plasmob {
inline constexpr std::uint32_t model_format_version = 1;
inline constexpr std::size_t model_block_bytes = 4096;

using ModelSettings = std::map<std::string, std::string, std::less<>>;

/// Builds a model file: named settings and named arrays, with a checksum for every block.
class ModelWriter {
public:
    explicit ModelWriter(std::string_view kind) { set("kind", kind); }

    /// Neither holds a tab or a line end.
    void set(std::string_view name, std::string_view value);
    void set(std::string_view name, double value);

    /// `values` is any contiguous range of plain values.
    template <class Range>
    void add(std::string_view name, const Range& values) {
        add_bytes(name, std::as_bytes(std::span(values)));
    }

    [[nodiscard]] std::string bytes() const;
    /// The file appears only when complete. Throws UserError.
    void write(const std::filesystem::path& path) const;

private:
    void add_bytes(std::string_view name, std::span<const std::byte> bytes);
    /// All that comes before the payload.
    [[nodiscard]] std::string head() const;

    ModelSettings settings_;
    std::string array_lines_;
    std::string payload_;
};

/// A model file mapped into memory. Opening reads the header alone; each block is checked against its
/// checksum when it is first used, so damage never reaches a result and a small job reads little of a large
/// file. Copies share the mapping, and the spans that it gives live as long as any copy. Thread-safe. Every
/// member throws UserError for a file that is wrong or damaged.
class ModelFile {
public:
    /// Any kind is taken when `kind` is empty.
    ModelFile(const std::filesystem::path& path, std::string_view kind);
    /// A model that is in memory and not yet on disk.
    explicit ModelFile(const ModelWriter& writer);

    [[nodiscard]] const ModelSettings& settings() const;
    [[nodiscard]] std::string_view text(std::string_view name) const;
    /// Refuses a value outside [least, most].
    [[nodiscard]] double number(std::string_view name, double least, double most) const;
    /// Sixteen hexadecimal digits that stand for the whole content.
    [[nodiscard]] std::string checksum() const;

    /// A checked array, which must have `count` elements unless that is dynamic_extent.
    template <class T>
    [[nodiscard]] std::span<const T> array(std::string_view name,
                                           std::size_t count = std::dynamic_extent) const {
        const auto values = unchecked_array<T>(name, count);
        check(std::as_bytes(values));
        return values;
    }

    /// For large arrays of which a job uses little: call check() on each part before reading it.
    template <class T>
    [[nodiscard]] std::span<const T> unchecked_array(std::string_view name,
                                                     std::size_t count = std::dynamic_extent) const {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 64);
        const auto bytes = find_array(name, sizeof(T), count);
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    void check(std::span<const std::byte> part) const;
    /// Quicker, for one element whose size is a power of two and which therefore lies in one block.
    void check_element(const void* element) const {
        const std::size_t block = (static_cast<const std::byte*>(element) - payload_) / model_block_bytes;
        if (!checked_[block].load(std::memory_order_relaxed)) check_block(block);
    }
    void check_all() const;

    /// Throws unless `holds`: for content that passes its checksum and still makes no sense.
    void require(bool holds, std::string_view fault) const {
        if (!holds) fail(fault);
    }
    [[noreturn]] void fail(std::string_view fault) const;

private:
    struct Content;
    void parse(std::string_view kind);
    void check_block(std::size_t block) const;
    [[nodiscard]] std::span<const std::byte> find_array(std::string_view name, std::size_t element_size,
                                                        std::size_t count) const;

    std::shared_ptr<Content> content_;
    const std::byte* payload_ = nullptr;
    std::atomic<bool>* checked_ = nullptr;
};
}  // namespace plasmob
