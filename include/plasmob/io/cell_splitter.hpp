#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/table_header.hpp"

namespace plasmob {
/// Cuts the lines of a table into cells, which are valid until the next call. Throws UserError.
class CellSplitter {
public:
    /// A space stands for any run of spaces and tabs.
    explicit CellSplitter(char separator) : separator_(separator) {}

    /// At each separator, with every other byte kept.
    [[nodiscard]] CellSpan split_verbatim(std::string_view line, const LineReader& source);
    /// Without quotes and stray spaces. A quoted cell may go on in the next lines of `source`.
    [[nodiscard]] CellSpan split(std::string_view line, LineReader& source);

    [[nodiscard]] char separator() const { return separator_; }

private:
    CellSpan split_quoted(std::string_view line, LineReader& source);
    void take_quoted(std::string_view& line, LineReader& source);
    bool take_cell(std::string_view& line, std::string_view& cell) const;

    char separator_;
    /// Room for a row's cells; seldom all in use.
    std::vector<std::string_view> cells_;
    /// The cells of a row that has quotes, end to end, and where each ends.
    std::string unquoted_;
    std::vector<std::size_t> cell_ends_;
};
}  // namespace plasmob
