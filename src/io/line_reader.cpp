#include "plasmob/io/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "plasmob/base/error.hpp"
#include "plasmob/io/byte_source.hpp"
#include "plasmob/io/foreign_formats.hpp"
#include "plasmob/io/limits.hpp"
#include "plasmob/io/paths.hpp"

namespace plasmob {
namespace {
constexpr std::size_t chunk_bytes = std::size_t{1} << 17;
constexpr std::size_t cache_line = 64;
/// Enough for every signature that explain_binary knows.
constexpr std::size_t signature_bytes = 512;
}  // namespace

struct LineReader::State {
    std::unique_ptr<ByteSource> source;
    std::string name;
    std::vector<char> buffer = {};
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t lines = 0;
    bool started = false;
    bool ended = false;
    /// As the file has it, before line ends are changed.
    char last_byte = '\n';

    [[nodiscard]] std::string_view unread() const { return {buffer.data() + begin, end - begin}; }

    /// Appends to what is unread, though perhaps nothing; false once the file has ended.
    bool fill() {
        if (ended) return false;
        make_room();
        const std::span<char> space(buffer.data() + end, chunk_bytes);
        const std::size_t count = started ? source->read(space) : read_start(space);
        if (count == 0) {
            ended = true;
            if (last_byte != '\n' && last_byte != '\r') buffer[end++] = '\n';
            return true;
        }
        const std::size_t first = end;
        end += unify_line_ends(space.first(count));
        refuse_zeros(first);
        if (!started && unread().starts_with(byte_order_mark)) begin += byte_order_mark.size();
        started = true;
        return true;
    }

    /// Moves what is unread to the front, so that it ends at a cache line: the kernel copies to such an
    /// address faster. A long line that is there already stays.
    void make_room() {
        const std::size_t kept = end - begin;
        if (buffer.size() < cache_line + kept + chunk_bytes) buffer.resize(cache_line + kept + chunk_bytes);
        if (begin < cache_line && kept > 0) return;
        const std::size_t front = -reinterpret_cast<std::uintptr_t>(buffer.data() + kept) % cache_line;
        std::memmove(buffer.data() + front, buffer.data() + begin, kept);
        begin = front;
        end = front + kept;
    }

    [[nodiscard]] std::size_t read_start(std::span<char> space) const {
        std::size_t count = 0;
        while (count < signature_bytes) {
            const std::size_t more = source->read(space.subspan(count));
            if (more == 0) break;
            count += more;
        }
        if (const auto explanation = explain_binary({space.data(), count})) {
            throw UserError(fmt::format("{}: {}", name, *explanation));
        }
        return count;
    }

    /// Turns CRLF and CR into LF, and returns the new size.
    std::size_t unify_line_ends(std::span<char> chunk) {
        std::string_view rest(chunk.data(), chunk.size());
        if (last_byte == '\r' && rest.starts_with('\n')) rest.remove_prefix(1);
        last_byte = chunk.back();
        char* out = chunk.data();
        while (true) {
            const std::size_t length = std::min(rest.find('\r'), rest.size());
            if (out != rest.data()) std::memmove(out, rest.data(), length);
            out += length;
            if (length == rest.size()) return out - chunk.data();
            rest.remove_prefix(length + 1);
            if (rest.starts_with('\n')) rest.remove_prefix(1);
            *out++ = '\n';
        }
    }

    void refuse_zeros(std::size_t first) const {
        const std::size_t zero = unread().find('\0', first - begin);
        if (zero == std::string_view::npos) return;
        fail(lines + 1 + std::ranges::count(unread().substr(0, zero), '\n'),
             "found a zero byte: the file is binary, UTF-16 or damaged; plasmob reads plain or UTF-8 text");
    }

    [[noreturn]] void fail(std::size_t line, std::string_view cause) const {
        if (line == 0) throw UserError(fmt::format("{}: {}", name, cause));
        throw UserError(fmt::format("{}:{}: {}", name, line, cause));
    }
};

LineReader::LineReader(const std::string& path)
    : state_(std::make_unique<State>(State{open_bytes(path), input_name(path)})) {}
LineReader::~LineReader() = default;
LineReader::LineReader(LineReader&& other) noexcept = default;
LineReader& LineReader::operator=(LineReader&& other) noexcept = default;

std::optional<std::string_view> LineReader::next() {
    std::size_t length = state_->unread().find('\n');
    while (length == std::string_view::npos) {
        const std::size_t searched = state_->unread().size();
        if (searched > limits::line_bytes) {
            fail_ahead(fmt::format("the line is longer than the limit of {} MiB", limits::line_bytes >> 20));
        }
        if (!state_->fill()) return std::nullopt;
        length = state_->unread().find('\n', searched);
    }
    std::string_view line = state_->unread().substr(0, length);
    skip(length + 1, 1);
    // Files that were joined end to end keep their marks.
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    return line;
}

std::string_view LineReader::peek(std::size_t bytes) {
    while (state_->unread().size() < bytes && state_->fill()) {
    }
    return state_->unread().substr(0, bytes);
}

std::string_view LineReader::buffered() {
    while (state_->begin == state_->end && state_->fill()) {
    }
    return state_->unread();
}

void LineReader::skip(std::size_t bytes, std::size_t line_ends) {
    state_->begin += bytes;
    state_->lines += line_ends;
}

std::uint64_t LineReader::position() const {
    return state_->source->position();
}

const std::string& LineReader::name() const {
    return state_->name;
}

std::size_t LineReader::line_number() const {
    return state_->lines;
}

void LineReader::fail(std::string_view cause) const {
    state_->fail(state_->lines, cause);
}

void LineReader::fail_ahead(std::string_view cause) const {
    state_->fail(state_->lines + 1, cause);
}
}  // namespace plasmob
