#pragma once
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/record.hpp"
#include "plasmob/io/shape.hpp"

namespace plasmob {
/// Every `count`th record of a run, from record number `first` (one-based).
struct Shard {
    std::size_t first = 1;
    std::size_t count = 1;
};

/// The sequence files of one run.
struct SequenceInputs {
    /// `-` is standard input.
    std::vector<std::string> paths;
    /// Replaces the sample names that the paths give, unless empty.
    std::string sample;
    Shard shard;
    /// One sample name for each path, to replace the name that the path gives, unless empty.
    std::vector<std::string> names = {};
    /// If set, may take what precedes the records of an input, such as GFF features. Called for one input at
    /// a time, in order, on any thread.
    std::function<void(std::size_t input, LineReader& lines)> on_open = {};
    std::size_t batch_bases = usual_batch_bases;
    /// For shape_of. Records keep what their file states.
    TopologyChoice topology = TopologyChoice::automatic;
    CodingFeatures features = CodingFeatures::skip;

    /// The sample name of paths[input]: its file name without folder or extensions, or `stdin` for a pipe.
    [[nodiscard]] std::string sample_of(std::size_t input) const;
    /// One for each input.
    [[nodiscard]] std::vector<std::string> samples() const;
};

/// The part of a batch's work that must happen in input order, such as writing its rows.
using Commit = std::function<void()>;

/// Reads every record in batches, calls `compute` on several batches at once, and runs the Commit that each
/// returns one at a time in input order, while its batch is still alive. The batches in flight are bounded.
/// `compute` may call pool.for_each to spread one long record over idle threads. The first exception stops
/// the run and is rethrown. Throws UserError for a missing input before any is read.
void for_each_batch(const SequenceInputs& inputs, ThreadPool& pool,
                    const std::function<Commit(const RecordBatch&)>& compute);

/// The same for one of the inputs, which is open already.
void for_each_batch(const SequenceInputs& inputs, std::size_t input, LineReader lines, ThreadPool& pool,
                    const std::function<Commit(const RecordBatch&)>& compute);
}  // namespace plasmob
