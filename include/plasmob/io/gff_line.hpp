#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace plasmob {
/// The columns of a feature line that say where a gene lies. The views point into the line.
struct GffFeature {
    std::string_view sequence_id;
    std::string_view type;
    /// One-based and inclusive.
    std::size_t start = 0;
    std::size_t end = 0;
    std::string_view strand;
    std::string_view phase;
    std::string_view attributes;
};

/// Nothing unless `line` has eight columns or more, with numbers as start and end. Tabs part them, or else
/// commas, semicolons or spaces; a cell may be quoted.
[[nodiscard]] std::optional<GffFeature> parse_gff_feature(std::string_view line);

/// Without the quotes, spaces and empty cells that a spreadsheet leaves at either end.
[[nodiscard]] std::string_view strip_padding(std::string_view text);

/// The attributes that bear on codons, as written; empty where absent.
struct GffAttributes {
    std::string_view id;
    std::string_view parent;
    std::string_view derives_from;
    std::string_view genetic_code;
    bool pseudo = false;
    bool circular = false;
};

/// From `key=value;key=value`: the ninth column, or one of Prodigal's comments.
[[nodiscard]] GffAttributes parse_gff_attributes(std::string_view text);

/// Any one attribute, as written; empty where absent.
[[nodiscard]] std::string_view gff_attribute(std::string_view attributes, std::string_view name);

/// With the percent escapes that GFF3 asks for, and no others: few bytes may stand in the first column, and
/// nearly all must in the value of an attribute.
[[nodiscard]] std::string gff_escaped_id(std::string_view text);
[[nodiscard]] std::string gff_escaped_value(std::string_view text);
[[nodiscard]] std::string gff_unescaped(std::string_view text);
}  // namespace plasmob
