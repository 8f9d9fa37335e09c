#include "plasmob/io/paths.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/model_magic.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;

/// The same for every name of one regular file, present or future. Nothing for pipes and devices.
std::optional<std::string> identity(const std::string& path, int standard_stream) {
    struct stat status{};
    if ((path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) == 0) {
        if (!S_ISREG(status.st_mode)) return std::nullopt;
        return fmt::format("{}:{}", status.st_dev, status.st_ino);
    }
    std::error_code error;
    const auto place = fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
    return error ? path : place.string();
}

bool is_model_file(const std::string& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
    std::array<char, model_magic.size()> start{};
    std::ifstream(path, std::ios::binary).read(start.data(), start.size());
    return start == model_magic;
}

using Suffixes = std::initializer_list<std::string_view>;
const Suffixes sequence_suffixes = {
    "fa",  "fasta",   "fna",  "fas", "fsa", "fsa_nt", "fst",  "mfa",   "fx", "seq",   "gb",  "gbk", "gbff",
    "gbf", "genbank", "embl", "emb", "gfa", "gfa1",   "gfa2", "fastg", "fq", "fastq", "ffn", "frn"};

/// The place among `suffixes` of the one that it took off `name`.
std::optional<std::size_t> drop_suffix(std::string_view& name, Suffixes suffixes) {
    const auto dot = name.rfind('.');
    if (dot == std::string_view::npos || dot == 0) return std::nullopt;
    const auto* found = std::ranges::find_if(
        suffixes, [&](std::string_view suffix) { return equal_ignoring_case(name.substr(dot + 1), suffix); });
    if (found == suffixes.end()) return std::nullopt;
    name = name.substr(0, dot);
    return found - suffixes.begin();
}

/// Without what may follow the suffix of a format.
std::string_view unwrapped(std::string_view name) {
    drop_suffix(name, {"gz", "gzip", "bgz", "bgzf", "bz2", "xz", "zst", "zstd"});
    drop_suffix(name, {"txt"});
    return name;
}
}  // namespace

std::string input_name(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

void fail_to_read(const std::string& path, int error) {
    if (error == EISDIR) {
        throw UserError(fmt::format("{} is a folder; name the files in it instead", input_name(path)));
    }
    const bool is_url = error == ENOENT && path.contains("://");
    throw UserError(fmt::format("cannot read {}: {}{}", path.empty() ? "''" : input_name(path),
                                std::generic_category().message(error),
                                is_url ? "; plasmob reads no URLs, so download it first" : ""));
}

std::optional<int> descriptor_named(const fs::path& path) {
    std::error_code error;
    if (!fs::equivalent(path.parent_path(), "/dev/fd", error)) return std::nullopt;
    return parse_number<int>(path.filename().native());
}

fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    for (int links = 0; links < most_links && !descriptor_named(path); ++links) {
        std::error_code error;
        const fs::path target = fs::read_symlink(path, error);
        if (error) break;
        path = path.parent_path() / target;
    }
    return path;
}

void check_readable(const std::string& path) {
    if (path == "-") return;
    if (access(path.c_str(), R_OK) != 0) fail_to_read(path, errno);
    if (std::error_code ignored; fs::is_directory(path, ignored)) fail_to_read(path, EISDIR);
}

void check_files(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
    if (std::ranges::count(inputs, "-") > 1) throw UsageError("standard input can be read only once");
    if (std::ranges::count(outputs, "-") > 1) {
        throw UsageError("two outputs would both go to standard output; give one of them a file name");
    }
    std::set<std::string> read;
    for (const auto& path : inputs) {
        if (path.empty()) continue;
        if (path != "-" && access(path.c_str(), R_OK) != 0) fail_to_read(path, errno);
        if (const auto file = identity(path, STDIN_FILENO)) read.insert(*file);
    }
    std::set<std::string> written;
    for (const auto& path : outputs) {
        const auto file = path.empty() ? std::nullopt : identity(path, STDOUT_FILENO);
        if (!file) continue;
        const std::string name = path == "-" ? "standard output" : path;
        if (read.contains(*file)) {
            throw UsageError(fmt::format("{} is also an input; write the results to another file", name));
        }
        if (path != "-" && is_model_file(path))
            throw UsageError(fmt::format("{} is a model file; write the results to another file", name));
        if (!written.insert(*file).second) {
            throw UsageError(fmt::format("two outputs would both go to {}; give each its own file", name));
        }
    }
}

std::vector<std::string> without_repeated_files(const std::vector<std::string>& paths) {
    std::map<std::string, std::string_view> first_names;
    std::vector<std::string> kept;
    for (const auto& path : paths) {
        const auto [first, is_new] = first_names.emplace(identity(path, STDIN_FILENO).value_or(path), path);
        if (is_new) {
            kept.push_back(path);
        } else if (first->second == path) {
            log::warning(fmt::format("{} is given twice, and is read once", input_name(path)));
        } else {
            log::warning(fmt::format("{} is the same file as {}, and is read once", input_name(path),
                                     input_name(std::string(first->second))));
        }
    }
    return kept;
}

std::optional<SequenceFileName> parse_sequence_file_name(std::string_view name) {
    name = unwrapped(name);
    const auto rank = drop_suffix(name, sequence_suffixes);
    if (!rank) return std::nullopt;
    return SequenceFileName{name, *rank};
}

std::string sample_name(const std::string& path) {
    if (path == "-" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/")) return "stdin";
    std::string_view name = unwrapped(std::string_view(path).substr(path.rfind('/') + 1));
    if (!drop_suffix(name, sequence_suffixes)) drop_suffix(name, {"gff", "gff3"});
    return std::string(name);
}

std::vector<std::string> distinct_sample_names(const std::vector<std::string>& paths) {
    std::map<std::string, std::set<std::string_view>> paths_by_name;
    for (const auto& path : paths) paths_by_name[sample_name(path)].insert(path);
    std::vector<std::string> names;
    for (const auto& path : paths) {
        const std::string name = sample_name(path);
        names.push_back(paths_by_name[name].size() == 1 || path == "-" ? name : path);
    }
    return names;
}
}  // namespace plasmob
