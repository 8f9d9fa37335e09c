#include <cstring>

#include "fuzzing.hpp"
#include "plasmob/model/model_file.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

namespace {
void use_model(const std::string& path) {
    const ModelFile model(path, "");
    const auto values = model.array<std::uint8_t>("values");
    require(std::string(values.begin(), values.end()).size() == values.size());
    model.check_all();
    const double width = model.number("width", 1, 100);
    require(width >= 1 && width <= 100);
}

ModelWriter small_model() {
    ModelWriter writer("fuzz");
    writer.set("width", 3);
    writer.add("values", std::string(100, 'v'));
    return writer;
}
}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    accepts(text_of(data, size), use_model);

    // Random bytes never pass the checksums. So, first, damage to a sound file: an offset and the bytes for
    // it.
    if (std::uint16_t offset = 0; size > sizeof offset) {
        std::memcpy(&offset, data, sizeof offset);
        std::string file = small_model().bytes();
        const auto patch = text_of(data, size).substr(sizeof offset);
        accepts(file.replace(offset % file.size(), patch.size(), patch), use_model);
    }
    // Second, any directory under a right checksum, smuggled in as the value of a setting.
    ModelWriter writer = small_model();
    writer.set("note", text_of(data, size));
    accepts(writer.bytes(), use_model);
    return 0;
}
