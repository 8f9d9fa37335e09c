#include "plasmob/io/gff_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "plasmob/base/text.hpp"

namespace plasmob {
namespace {
/// Removes the first cell, and the separator after it, from `rest`.
std::string_view take_cell(std::string_view& rest, char separator) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(' ')));
    const std::size_t closing_quote = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
    const bool quoted = closing_quote != std::string_view::npos;
    const std::size_t end = std::min(rest.size(), rest.find(separator, quoted ? closing_quote : 0));
    const std::string_view cell = quoted ? rest.substr(1, closing_quote - 1) : rest.substr(0, end);
    rest.remove_prefix(std::min(rest.size(), end + 1));
    return trim(cell);
}

std::string escaped(std::string_view text, bool (*may_stand)(unsigned char)) {
    std::string result;
    for (const char letter : text) {
        if (may_stand(letter)) {
            result += letter;
        } else {
            result += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
        }
    }
    return result;
}

bool is_among(unsigned char byte, std::string_view bytes) {
    return bytes.contains(static_cast<char>(byte));
}
}  // namespace

std::string_view strip_padding(std::string_view text) {
    constexpr std::string_view padding = " \t,;\"";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(padding)));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::optional<GffFeature> parse_gff_feature(std::string_view line) {
    for (const char separator : {'\t', ',', ';', ' '}) {
        std::string_view rest = line;
        std::array<std::string_view, 8> cells;
        for (std::string_view& cell : cells) cell = take_cell(rest, separator);
        const auto start = parse_number<std::size_t>(cells[3]);
        const auto end = parse_number<std::size_t>(cells[4]);
        if (start && end && !cells[7].empty())
            return GffFeature{cells[0], cells[2], *start, *end, cells[6], cells[7], strip_padding(rest)};
    }
    return std::nullopt;
}

GffAttributes parse_gff_attributes(std::string_view text) {
    GffAttributes attributes;
    for (std::string_view pair : split(text, ';')) {
        const std::string_view key = take_cell(pair, '=');
        const std::string_view value = trim(pair);
        const auto is = [&](std::string_view name) { return equal_ignoring_case(key, name); };
        if (is("ID")) attributes.id = value;
        if (is("Parent")) attributes.parent = value;
        if (is("Derives_from")) attributes.derives_from = value;
        if (is("transl_table")) attributes.genetic_code = strip_padding(value);
        if (is("Is_circular")) attributes.circular = equal_ignoring_case(value, "true");
        if (is("pseudo") || is("pseudogene")) attributes.pseudo = !equal_ignoring_case(value, "false");
    }
    return attributes;
}

std::string_view gff_attribute(std::string_view attributes, std::string_view name) {
    for (const std::string_view pair : split(attributes, ';')) {
        const auto sign = pair.find('=');
        if (sign != std::string_view::npos && pair.substr(0, sign) == name) return pair.substr(sign + 1);
    }
    return {};
}

std::string gff_escaped_id(std::string_view text) {
    return escaped(text, [](unsigned char byte) {
        return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
               is_among(byte, ".:^*$@!+_?-|");
    });
}

std::string gff_escaped_value(std::string_view text) {
    return escaped(text, [](unsigned char byte) { return byte >= ' ' && !is_among(byte, "\x7F%;=&,"); });
}

std::string gff_unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escape = text[i] == '%' && i + 2 < text.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return plain;
}
}  // namespace plasmob
