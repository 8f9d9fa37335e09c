#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace plasmob {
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

    /// The path, or `standard input`: for messages.
    [[nodiscard]] const std::string& name() const;
    /// Of the line last given, from 1.
    [[nodiscard]] std::size_t line_number() const;
    /// Throws UserError with `cause` after the file's name and the line number.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};
}  // namespace plasmob
