#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plasmob/io/base_buffer.hpp"
#include "plasmob/seq/bases.hpp"
#include "plasmob/seq/topology.hpp"
#include "plasmob/seq/windows.hpp"

namespace plasmob {
struct AnnotatedSequence;

/// Whether a reader takes the CDS features of GenBank and EMBL records.
enum class CodingFeatures { skip, read };

/// One sequence of an input. The views and the pointer point into the batch that holds the record.
struct Record {
    /// The first word of the header, up to a space or tab, byte for byte.
    std::string_view id;
    /// Without white space, position numbers and alignment gaps.
    SequenceView bases;
    /// As the file states them.
    Topology topology = Topology::unknown;
    std::optional<float> depth = {};
    /// The part of `bases` that goes once round the circle, by Canu's `trim` or the overlap of a GFA link.
    std::optional<Interval> stated_turn = {};
    /// Only for GenBank and EMBL, under CodingFeatures::read. A gene's parts are in reading order.
    const AnnotatedSequence* annotation = nullptr;
};

/// A batch of this size stays in a core's own cache.
inline constexpr std::size_t usual_batch_bases = std::size_t{1} << 18;

/// Consecutive records of one input.
struct RecordBatch {
    std::vector<Record> records;
    /// Which of the run's inputs the records come from.
    std::size_t input = 0;
    std::string id_storage;
    BaseBuffer base_storage;
    std::vector<std::shared_ptr<const AnnotatedSequence>> annotation_storage;
};
}  // namespace plasmob
