#include "plasmob/seq/terminal_repeat.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "plasmob/seq/find_word.hpp"

namespace plasmob {
namespace {
/// A word of this length that recurs within this reach is part of a tandem array, even of an imperfect one.
constexpr std::size_t array_word = 12;
constexpr std::size_t array_reach = 250;
/// Each costs up to one pass over the sequence.
constexpr int most_false_starts = 32;

bool ends_as_it_starts(SequenceView bases, std::size_t length) {
    return std::memcmp(bases.data(), bases.last(length).data(), length) == 0;
}

/// The longest start, of at most `longest` bases, that has the polynomial hash of the end.
std::size_t longest_with_equal_hashes(SequenceView bases, std::size_t longest) {
    constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;
    constexpr std::uint64_t radix = 0x0F3779B97F4A7C15;
    const auto times_plus = [](std::uint64_t left, std::uint64_t right, std::uint64_t addend) {
        const __uint128_t exact = static_cast<__uint128_t>(left) * right + addend;
        const auto folded = static_cast<std::uint64_t>((exact & prime) + (exact >> 61));
        return folded >= prime ? folded - prime : folded;
    };
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    std::uint64_t power = 1;
    std::size_t found = 0;
    for (std::size_t length = 1; length <= longest; ++length) {
        start = times_plus(start, radix, bases[length - 1]);
        end = times_plus(power, bases[bases.size() - length], end);
        power = times_plus(power, radix, 0);
        if (start == end) found = length;
    }
    return found;
}

std::size_t terminal_repeat_by_hashes(SequenceView bases, std::size_t longest) {
    std::size_t length = longest_with_equal_hashes(bases, longest);
    while (!ends_as_it_starts(bases, length)) length = longest_with_equal_hashes(bases, length - 1);
    return length < shortest_terminal_repeat ? 0 : length;
}

bool word_recurs_nearby(SequenceView bases, std::size_t place) {
    const SequenceView word = bases.subspan(place, array_word);
    const SequenceView near = bases.first(std::min(bases.size(), place + array_word + array_reach));
    return find_word(near, word, place - std::min(place, array_reach)) < place ||
           find_word(near, word, place + 1) < near.size();
}
}  // namespace

std::size_t terminal_repeat(SequenceView bases) {
    if (bases.size() <= shortest_terminal_repeat) return 0;
    const SequenceView start = bases.first(shortest_terminal_repeat);
    std::size_t place = 0;
    for (int tried = 0; tried < most_false_starts; ++tried) {
        place = find_word(bases, start, place + 1);
        if (ends_as_it_starts(bases, bases.size() - place)) return bases.size() - place;
    }
    return terminal_repeat_by_hashes(bases, bases.size() - place);
}

bool is_simple_repeat(SequenceView bases, std::size_t length) {
    const std::size_t second_copy = bases.size() - length;
    std::size_t array_end = 0;
    std::size_t unexplained = 0;
    for (std::size_t place = 0; place < length && unexplained < shortest_terminal_repeat; ++place) {
        if (place + array_word <= length &&
            (word_recurs_nearby(bases, place) || word_recurs_nearby(bases, second_copy + place)))
            array_end = place + array_word;
        if (place >= array_end && bases[place] != unknown_base) ++unexplained;
    }
    return unexplained < shortest_terminal_repeat;
}
}  // namespace plasmob
