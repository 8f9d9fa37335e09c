#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "plasmob/base/error.hpp"
#include "plasmob/bin/bin_list.hpp"
#include "plasmob/bin/spelling.hpp"
#include "plasmob/io/sequence_reader.hpp"

namespace plasmob {
std::vector<std::string> bin_files(const std::string& folder) {
    std::vector<std::string> paths;
    bool has_other_files = false;
    try {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            const std::string name = entry.path().filename();
            if (name.starts_with('.')) continue;
            if (fasta_stem(name)) {
                paths.push_back(entry.path());
            } else {
                has_other_files = true;
            }
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw UserError(fmt::format("{}: cannot list the folder: {}", folder, error.code().message()));
    }
    // An empty folder is a binner's way to say that it found no bin; this is more likely the wrong folder.
    if (paths.empty() && has_other_files) {
        throw UserError(fmt::format(
            "{}: no .fa, .fasta, .fna, .fas or .fsa file here; give -b the folder that holds the bins",
            folder));
    }
    std::ranges::sort(paths);
    return paths;
}

BinList read_bin_folder(const std::string& path) {
    BinList list;
    list.source = path;
    RecordBatch batch;
    for (const auto& file : bin_files(path)) {
        const std::string name = std::filesystem::path(file).filename();
        const auto bin = fasta_stem(name).value();
        SequenceReader reader((LineReader(file)));
        while (reader.read(batch)) {
            for (const Record& record : batch.records) {
                list.contigs.add(record.id);
                list.bins.add(bin);
            }
        }
    }
    return list;
}
}  // namespace plasmob
