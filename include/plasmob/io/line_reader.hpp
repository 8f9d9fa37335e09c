#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace plasmob {
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The lines of a text file, which may be compressed. LF, CRLF and CR all end a line, and a UTF-8 byte-order
/// mark is dropped. Every member throws UserError for a file that is unreadable, damaged or cut short.
class LineReader {
public:
    /// `-` is standard input.
    explicit LineReader(const std::string& path);
    ~LineReader();
    LineReader(LineReader&& other) noexcept;
    LineReader& operator=(LineReader&& other) noexcept;

    /// The next line without its end, valid until the next call; nothing at the end of the file.
    [[nodiscard]] std::optional<std::string_view> next();
    /// Up to `bytes` of what next() has yet to give, to tell formats apart even on a pipe.
    [[nodiscard]] std::string_view peek(std::size_t bytes);

    /// For lines too long to hold: the next stretch of the file, in which every line, the last too, ends in
    /// LF. Empty only at the end. Valid until the next call of a member other than skip().
    [[nodiscard]] std::string_view buffered();
    /// Passes over the first `bytes` of buffered(), which hold `line_ends` LFs.
    void skip(std::size_t bytes, std::size_t line_ends);
    /// How far into the file as stored reading has come.
    [[nodiscard]] std::uint64_t position() const;

    /// The path, or `standard input`: for messages.
    [[nodiscard]] const std::string& name() const;
    /// Of the line last given, from 1.
    [[nodiscard]] std::size_t line_number() const;
    /// Throws UserError with `cause` after the file's name and the line number.
    [[noreturn]] void fail(std::string_view cause) const;
    /// The same for the line after that: the one that buffered() starts in.
    [[noreturn]] void fail_ahead(std::string_view cause) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};
}  // namespace plasmob
