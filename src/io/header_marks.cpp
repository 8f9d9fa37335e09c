#include "plasmob/io/header_marks.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
bool is_letter(char byte) {
    return static_cast<unsigned char>((byte | 0x20) - 'a') < 26;
}

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) {
        return word.size() == name.size() && equal_ignoring_case(word, name);
    });
}

// Each take_ function removes what it finds from the start of `text`.
bool take(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

bool take_one_of(std::string_view& text, std::string_view bytes) {
    return !text.empty() && bytes.contains(text.front()) && take(text, text.substr(0, 1));
}

template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
    const std::string_view run = text.substr(0, std::ranges::find_if_not(text, test) - text.begin());
    text.remove_prefix(run.size());
    return run;
}

template <class Number>
std::optional<Number> take_number(std::string_view& text) {
    if (text.empty() || !is_digit(text.front())) return std::nullopt;
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc{} ? std::optional(number) : std::nullopt;
}

/// A run of letters in a header. Marks may be glued to the id and to each other by any other byte.
struct Key {
    std::string_view before;
    std::string_view word;
    std::string_view after;
    bool in_id;
};

/// `circular=true`, `suggestCircular=no`, `circular-yes`.
Topology from_answer(std::string_view text) {
    const bool assigned = text.starts_with('=');
    if (!take_one_of(text, "=:-_")) return Topology::unknown;
    const auto answer = take_while(text, [](char byte) { return is_letter(byte) || is_digit(byte); });
    if (answer.size() == 1 && !assigned) return Topology::unknown;
    if (is_one_of(answer, {"true", "yes", "t", "y", "1"})) return Topology::circular;
    return is_one_of(answer, {"false", "no", "f", "n", "0"}) ? Topology::linear : Topology::unknown;
}

/// `topology=circular`, `_type_linear`.
Topology from_name(std::string_view text) {
    if (!take_one_of(text, "=:_")) return Topology::unknown;
    const std::string_view name = take_while(text, is_letter);
    if (is_one_of(name, {"circular"})) return Topology::circular;
    return is_one_of(name, {"linear", "linearrepeat"}) ? Topology::linear : Topology::unknown;
}

/// `flag=3 multi=9.0`. A contig without the loop bit may still have a terminal repeat.
Topology from_megahit_flag(std::string_view text) {
    constexpr unsigned loop = 2;
    const unsigned flag = take(text, "=") ? take_number<unsigned>(text).value_or(0) : 0;
    const bool by_megahit = take_one_of(text, " \t_|") && text.starts_with("multi=");
    return by_megahit && (flag & loop) != 0 ? Topology::circular : Topology::unknown;
}

/// `000001c` or `000001l`, after `ptg`, `ctg` and the like.
Topology from_hifiasm_name(std::string_view text) {
    if (take_while(text, is_digit).size() < 6) return Topology::unknown;
    const std::string_view ending = take_while(text, is_letter);
    if (ending != "c" && ending != "l") return Topology::unknown;
    return ending == "c" ? Topology::circular : Topology::linear;
}

/// `Contig_1_25.2_Circ`.
bool is_skesa_circle(const Key& key) {
    return key.word == "Circ" && key.before.size() >= 2 && key.before.ends_with('_') &&
           is_digit(key.before[key.before.size() - 2]);
}

Topology topology_at(const Key& key) {
    if (is_one_of(key.word, {"circular", "suggestCircular"})) return from_answer(key.after);
    if (is_one_of(key.word, {"topology"}) || (key.word == "type" && key.before.ends_with('_')))
        return from_name(key.after);
    if (key.word == "flag") return from_megahit_flag(key.after);
    // A description may name other contigs.
    if (key.in_id && key.word.size() <= 3 && key.word.ends_with("tg")) return from_hifiasm_name(key.after);
    return is_skesa_circle(key) ? Topology::circular : Topology::unknown;
}

/// `:f:9.1`, after the name of a GFA tag.
std::optional<float> tag_value(std::string_view text) {
    return take(text, ":f:") || take(text, ":i:") ? take_number<float>(text) : std::nullopt;
}

/// `_1_25.2`, after `Contig`. A whole number there more likely counts genes or pieces.
std::optional<float> skesa_depth(std::string_view text) {
    if (!take(text, "_") || take_while(text, is_digit).empty() || !take(text, "_")) return std::nullopt;
    std::string_view rest = text;
    take_while(rest, is_digit);
    return rest.starts_with('.') || rest.starts_with("_Circ") ? take_number<float>(text) : std::nullopt;
}

std::optional<float> depth_at(Key key) {
    if (key.word.size() == 2) return is_one_of(key.word, {"dp", "rd"}) ? tag_value(key.after) : std::nullopt;
    if (key.word == "Contig") return skesa_depth(key.after);
    // Letter case and the sign keep out names such as SARS-CoV-2 and `depth_200m`.
    const bool named = ((key.word == "cov" && take(key.after, "_")) ||
                        (key.word == "depth" && key.before.ends_with('_') && take(key.after, "-")) ||
                        (is_one_of(key.word, {"depth", "coverage", "cov", "multi"}) && take(key.after, "=")));
    return named ? take_number<float>(key.after) : std::nullopt;
}

std::optional<Interval> take_interval(std::string_view& text) {
    const auto begin = take_number<std::size_t>(text);
    const auto end = take(text, "-") ? take_number<std::size_t>(text) : std::nullopt;
    return begin && end && *begin < *end ? std::optional(Interval{*begin, *end}) : std::nullopt;
}

/// Every mark has a small letter or an equals sign. Illumina's headers, which come by the million, have
/// neither.
bool may_hold_marks(std::string_view header) {
    unsigned char found = 0;
    for (const char byte : header) found |= static_cast<unsigned char>(byte >= 'a' || byte == '=');
    return found != 0;
}

void read_mark(Key key, HeaderMarks& marks) {
    if (const Topology topology = topology_at(key); topology != Topology::unknown) marks.topology = topology;
    if (!marks.depth) marks.depth = depth_at(key);
    if (!marks.count && (key.word == "KC" || key.word == "RC" || key.word == "FC"))
        marks.count = tag_value(key.after);
    if (key.word == "len" && take(key.after, "=")) marks.length = take_number<std::size_t>(key.after);
    if (key.word == "trim" && take(key.after, "=")) marks.trim = take_interval(key.after);
}
}  // namespace

void HeaderMarks::describe(Record& record, std::size_t bases) const {
    record.topology = topology;
    record.depth = !depth && count && bases > 0 ? *count / bases : depth;
    // A sequence that has since been trimmed often keeps its header.
    const bool fits = trim && trim->end <= bases && length.value_or(bases) == bases;
    record.stated_turn = fits ? trim : std::nullopt;
}

HeaderMarks read_header_marks(std::string_view header) {
    HeaderMarks marks;
    if (!may_hold_marks(header)) return marks;
    const std::size_t id_end = std::min(header.find(' '), header.find('\t'));
    for (std::string_view rest = header; !rest.empty();) {
        take_while(rest, [](char byte) { return !is_letter(byte); });
        const std::string_view before = header.substr(0, header.size() - rest.size());
        const std::string_view word = take_while(rest, [](char byte) { return is_letter(byte); });
        if (word.size() >= 2) read_mark({before, word, rest, before.size() < id_end}, marks);
    }
    return marks;
}
}  // namespace plasmob
