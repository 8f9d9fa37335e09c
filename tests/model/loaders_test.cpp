// A model whose checksums are right may still hold nonsense, as one made by a faulty program would.
#include <filesystem>

#include "plasmob/base/random.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/model/model_file.hpp"
#include "support/example.hpp"
#include "support/temp_folder.hpp"

using namespace plasmob;
using namespace plasmob::testing;
namespace fs = std::filesystem;

namespace {
const fs::path source = PLASMOB_SOURCE_DIR;

std::vector<std::string> array_names(const std::string& path) {
    const std::string file = read_file(path);
    const std::string_view directory = file.c_str() + file.find("setting\t");
    std::vector<std::string> names;
    for (const std::string_view line : split(directory, '\n')) {
        if (line.starts_with("array\t")) names.emplace_back(split(line, '\t').at(1));
    }
    return names;
}

/// Cuts one array short, or overwrites some of its bytes.
ModelWriter with_nonsense(const std::string& path, Random& random) {
    const ModelFile model(path, "");
    ModelWriter writer(model.text("kind"));
    for (const auto& [name, value] : model.settings()) writer.set(name, value);
    const auto names = array_names(path);
    const std::string& chosen = random.pick(names);
    for (const std::string& name : names) {
        const auto sound = model.array<char>(name);
        std::string bytes(sound.begin(), sound.end());
        if (name == chosen && !bytes.empty()) {
            const bool cut = random.below(4) == 0;
            if (cut) bytes.resize(bytes.size() / 2);
            for (std::size_t left = cut ? 0 : 1 + (bytes.size() >> random.between(3, 16)); left > 0; --left)
                random.pick(bytes) = static_cast<char>(random.next());
        }
        writer.add(name, bytes);
    }
    return writer;
}
}  // namespace

TEST_CASE("nonsense in any kind of model gives a table or a message, and never a crash",
          "[model][property]") {
    const TempFolder folder;
    // The small models of 0.1.0, and the shipped ones of later kinds.
    fs::copy(source / "tests/released/0.1.0/models", folder.path());
    for (const char* name : {"markers.model", "frames.model", "sites.model", "sketches.model"})
        fs::copy_file(source / "models" / name, folder.path(name), fs::copy_options::overwrite_existing);
    const std::string plasmids = as_fasta({example_sequences().at(0), example_sequences().at(2)});

    Random random(1);
    for (const std::string& name : folder.names()) {
        if (!name.ends_with(".model")) continue;
        const std::string sound = folder.path("sound");
        fs::rename(folder.path(name), sound);
        for (int trial = 0; trial < 6; ++trial) {
            with_nonsense(sound, random).write(folder.path(name));
            const RunResult result =
                run_plasmob({"classify", "--complete", "--models", folder.path()}, plasmids);
            CAPTURE(name, trial, result.err);
            CHECK(result.exit_code <= 1);
            CHECK((result.exit_code == 0 || result.err.contains(".model")));
            fs::remove(folder.path(name));
        }
        fs::rename(sound, folder.path(name));
    }
}
