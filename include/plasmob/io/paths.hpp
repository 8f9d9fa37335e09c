#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plasmob {
/// The path, or `standard input` for `-`: for messages.
[[nodiscard]] std::string input_name(const std::string& path);

/// Throws UserError that explains `error`, an errno value.
[[noreturn]] void fail_to_read(const std::string& path, int error);

/// The descriptor that a name such as /dev/fd/3 stands for.
[[nodiscard]] std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Where a chain of symbolic links ends, whether or not a file is there yet. Stops at the name of a
/// descriptor.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path);

/// Throws UserError unless `path` is `-` or a file or pipe that may be read. Opens nothing.
void check_readable(const std::string& path);

/// Checks a run's files before any work starts. Throws UserError for an input (a file or a folder) that is
/// missing, and UsageError for an output that is a model file, an input or another output, under whatever
/// name. `-` is standard input or output; empty names are ignored.
void check_files(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

/// `paths` with each file once, under the first of its names. Warns of the others.
[[nodiscard]] std::vector<std::string> without_repeated_files(const std::vector<std::string>& paths);

struct SequenceFileName {
    std::string_view stem;
    /// Lower for a suffix that is likelier to be an assembly's: `.fa` before `.gbk` before `.ffn`.
    std::size_t rank = 0;
};

/// A file's name less its compression and format suffixes; nothing if it is not named as sequences are.
[[nodiscard]] std::optional<SequenceFileName> parse_sequence_file_name(std::string_view name);

/// The file's name without its folder, compression suffix and format suffix, so that `x/a.1.fa.gz` gives
/// `a.1`; `stdin` for standard input and process substitution.
[[nodiscard]] std::string sample_name(const std::string& path);

/// The sample_name of each path, but the path itself where two paths would share a name.
[[nodiscard]] std::vector<std::string> distinct_sample_names(const std::vector<std::string>& paths);
}  // namespace plasmob
