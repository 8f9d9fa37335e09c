#include "plasmob/recon/plasmid_files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

#include "plasmob/base/error.hpp"
#include "plasmob/io/folder_update.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

/// Each takes two of the program's few unfinished files.
constexpr std::size_t files_at_once = 50;

/// Percent-encodes what would lead out of the folder or hide the file, so that two samples never share a
/// name.
std::string as_file_name(std::string_view sample) {
    std::string name;
    for (const char letter : sample) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool unsafe = letter == '/' || letter == '%' || byte < ' ' || (name.empty() && letter == '.');
        name += unsafe ? fmt::format("%{:02X}", byte) : std::string(1, letter);
    }
    return name;
}

/// An OutputFile would wait to appear until the run's tables do.
void write_whole(const fs::path& staged, std::string_view text, const fs::path& destination) {
    std::ofstream file(staged, std::ios::binary);
    file << text;
    file.close();
    if (!file) {
        throw UserError(
            fmt::format("cannot write {}: {}", destination.string(), std::generic_category().message(errno)));
    }
}
}  // namespace

std::string plasmid_name(std::size_t index) {
    return fmt::format("plasmid_{}", index + 1);
}

PlasmidFiles::PlasmidFiles(const fs::path& folder, std::span<const std::string> other_files)
    : folder_(folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw UserError(fmt::format("{}: cannot make the folder: {}", folder.string(), error.message()));
    for (const std::string& path : other_files) {
        if (!path.empty()) other_files_.insert(fs::weakly_canonical(fs::absolute(path), error));
    }
}

std::string PlasmidFiles::checked_name(std::string_view sample, std::size_t index) const {
    std::string name = fmt::format("{}.{}.fa", as_file_name(sample), plasmid_name(index));
    if (other_files_.contains(fs::canonical(folder_) / name)) {
        throw UserError(fmt::format("{} is an input or a table of this run; give --fasta another folder",
                                    (folder_ / name).string()));
    }
    return name;
}

void PlasmidFiles::write(std::string_view sample, std::span<const std::string> texts) const {
    std::vector<std::string> names;
    for (;;) {
        std::string name = checked_name(sample, names.size());
        if (names.size() >= texts.size() && !fs::exists(folder_ / name)) break;
        names.push_back(std::move(name));
    }
    for (std::size_t first = 0; first < names.size(); first += files_at_once) {
        FolderUpdate update(folder_);
        for (std::size_t i = first; i < std::min(names.size(), first + files_at_once); ++i) {
            if (i < texts.size()) {
                write_whole(update.stage(names[i]), texts[i], folder_ / names[i]);
            } else {
                update.remove(names[i]);
            }
        }
        update.commit();
    }
}
}  // namespace plasmob
