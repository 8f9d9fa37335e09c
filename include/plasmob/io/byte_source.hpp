#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace plasmob {
/// The content of a file or pipe: plain, or gzip, BGZF, bzip2, xz or zstd, known by its first bytes.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Fills the start of `buffer`, which is not empty, and returns how much; 0 only at the end.
    /// Throws UserError for data that is unreadable, damaged or cut short.
    virtual std::size_t read(std::span<char> buffer) = 0;
    /// How far into the file as stored reading has come.
    [[nodiscard]] virtual std::uint64_t position() const = 0;
};

/// `-` is standard input; any other name is a local path, never a URL. Throws UserError.
[[nodiscard]] std::unique_ptr<ByteSource> open_bytes(const std::string& path);
}  // namespace plasmob
