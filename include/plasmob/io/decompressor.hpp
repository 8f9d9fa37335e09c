#pragma once
#include <memory>
#include <span>
#include <string_view>

namespace plasmob {
/// One stream of a compression format: gzip or BGZF, bzip2, xz or zstd.
class Decompressor {
public:
    enum class Status { running, ended, damaged };

    Decompressor() = default;
    virtual ~Decompressor() = default;
    Decompressor(const Decompressor&) = delete;
    Decompressor& operator=(const Decompressor&) = delete;

    /// Moves the starts of both spans past what it used. After `ended`, a further call starts a new stream.
    /// Throws std::bad_alloc.
    virtual Status step(std::span<char>& input, std::span<char>& output) = 0;
    [[nodiscard]] virtual std::string_view format() const = 0;
};

/// For data whose first six bytes are `start`; null when they belong to none of these formats.
[[nodiscard]] std::unique_ptr<Decompressor> decompressor_for(std::string_view start);
}  // namespace plasmob
