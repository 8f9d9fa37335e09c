#include "plasmob/train/extend.hpp"

#include <fmt/core.h>

#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/io/folder_update.hpp"
#include "plasmob/io/mapped_file.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/sequence_reader.hpp"
#include "plasmob/model/model_folder.hpp"
#include "plasmob/train/extension.hpp"
#include "plasmob/train/plasmid_labeller.hpp"
#include "plasmob/train/trainer.hpp"

namespace plasmob {
namespace {
namespace fs = std::filesystem;
constexpr std::size_t batch_bases_for_each_thread = 1'000'000;

std::string file_name(std::string_view kind) {
    return model_path({}, kind).string();
}

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

void refuse_output_in_base(const fs::path& output, const fs::path& base) {
    std::error_code ignored;
    const auto is_base = [&](const fs::path& path) { return fs::equivalent(path, base, ignored); };
    const fs::path whole = fs::weakly_canonical(fs::absolute(output, ignored), ignored);
    bool overlaps = false;
    for (fs::path folder = whole; folder.has_relative_path(); folder = folder.parent_path())
        overlaps |= is_base(folder);
    // The base may be made of links into the output.
    for (const auto& entry : fs::directory_iterator(base, ignored))
        overlaps |= fs::equivalent(follow_links(entry.path()).parent_path(), whole, ignored);
    if (!overlaps) return;
    throw UsageError(fmt::format("-o {} would change {}, the models that are built on; name another folder",
                                 output.string(), base.string()));
}

/// Writes the file `from`, or else `fallback`, and then `more`.
void write_copy(const fs::path& from, const fs::path& to, std::string_view fallback = {},
                std::string_view more = {}) {
    OutputFile copy(to.string());
    try {
        copy.write(is_there(from) ? MappedFile(from).bytes() : fallback);
    } catch (const std::system_error& error) {
        fail_to_read(from.string(), error.code().value());
    }
    copy.write(more);
    copy.commit();
}

/// Copies, since a link would let a change to one folder reach the other.
void copy_base(const fs::path& base, FolderUpdate& folder) {
    std::set<std::string> names = {"manifest.tsv"};
    for (const std::string_view kind : model_kinds) names.insert(file_name(kind));
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(base, ignored)) {
        if (entry.path().extension() != ".model") continue;
        ModelFile(entry.path(), "").check_all();
        names.insert(entry.path().filename());
    }
    for (const std::string_view kind : added_kinds) names.erase(file_name(kind));
    for (const std::string& name : names) {
        if (is_there(base / name)) {
            write_copy(base / name, folder.stage(name));
        } else {
            folder.remove(name);
        }
    }
}

/// Returns how many plasmids were offered.
std::size_t read_plasmids(const ExtensionJob& job, PlasmidLabeller& labeller, Extension& extension,
                          ThreadPool& pool) {
    Progress progress("plasmids", 0);
    std::size_t count = 0;
    RecordBatch batch;
    for (const std::string& path : job.sequences) {
        for (SequenceReader reader{LineReader(path)};
             reader.read(batch, batch_bases_for_each_thread * pool.size());) {
            std::vector<LabelRow> plasmids = labeller.label(batch.records, input_name(path), pool);
            count += plasmids.size();
            extension.add(std::move(plasmids), pool);
            progress.advance(batch.records.size());
        }
    }
    return count;
}
}  // namespace

void extend(const ExtensionJob& job, ThreadPool& pool) {
    const fs::path base = model_folder(job.base);
    refuse_output_in_base(job.output, base);
    PlasmidLabeller labeller(job.labels, base);
    Extension extension(base);
    const bool replaces_extension = is_there(job.output / added_manifest);

    // What cannot be written is refused before the work.
    FolderUpdate folder(job.output);
    const fs::path words = folder.stage(file_name(added_words_kind));
    const fs::path sketches = folder.stage(file_name(added_sketches_kind));
    const fs::path manifest = folder.stage(added_manifest);
    copy_base(base, folder);
    if (replaces_extension) {
        log::warning(fmt::format("the plasmids in {} will be replaced; to add to them, give it as --models",
                                 job.output.string()));
    }

    const std::size_t offered = read_plasmids(job, labeller, extension, pool);
    labeller.finish();
    extension.sketches_model().write(sketches);
    extension.take_words_model(pool).write(words);
    write_copy(base / added_manifest, manifest, "id\tlength\tmob\tlineage\n", extension.manifest_rows());
    folder.commit();
    log::info(fmt::format("added {} plasmids, and {} were there already; use them with --models {}",
                          extension.size(), offered - extension.size(), job.output.string()));
}
}  // namespace plasmob
