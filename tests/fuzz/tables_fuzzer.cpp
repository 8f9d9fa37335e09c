#include "fuzzing.hpp"
#include "plasmob/io/circle_list.hpp"
#include "plasmob/io/table_reader.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    accepts(text_of(data, size), [&](const std::string& path) {
        TableReader table{LineReader(path)};
        table.read_header({"id", "mob"});
        const std::size_t id = table.column("id").value();
        while (table.next()) {
            require(id < table.row().size());
            for (const auto cell : table.row()) require(cell.find_first_of("\r\n") == std::string_view::npos);
        }
    });
    accepts(text_of(data, size), [](const std::string& path) { (void)read_circle_list(path); });
    return 0;
}
