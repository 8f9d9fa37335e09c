#pragma once
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "plasmob/base/thread_pool.hpp"
#include "plasmob/iea/codon_usage.hpp"
#include "plasmob/io/line_reader.hpp"
#include "plasmob/io/pipeline.hpp"

namespace plasmob {
struct GeneSettings {
    /// Each record is one coding sequence.
    bool cds = false;
    /// Annotates every input, unless empty.
    std::string gff_path;
    /// For genes whose annotation states none.
    GeneticCode code;
};

/// Where the genes of a run's records come from: the records themselves, a GFF file, the features that an
/// input has above its sequences, or else the gene finder. Every member may throw UserError.
class GeneSource {
public:
    /// `inputs` must outlive it.
    GeneSource(GeneSettings settings, const SequenceInputs& inputs);
    ~GeneSource();
    GeneSource(const GeneSource&) = delete;
    GeneSource& operator=(const GeneSource&) = delete;

    /// Takes the features from an input that is GFF. Call it before any record of that input is counted.
    void open(std::size_t input, LineReader& lines);

    /// Adds the record's genes to `usage` and returns the number of pseudogenes left out. Thread-safe.
    std::size_t count(const Record& record, std::size_t input, ThreadPool& pool, CodonUsage& usage) const;

    /// Checks that records and annotations pair off. Call it for each batch in order, and then finish().
    void account_for(const RecordBatch& batch);
    void finish();

private:
    struct Pairing;
    [[nodiscard]] Pairing* pairing_of(std::size_t input) const;
    void note_features(const RecordBatch& batch);
    void close_inputs_before(std::size_t input);

    GeneSettings settings_;
    const SequenceInputs& inputs_;
    bool sharded_;
    std::unique_ptr<Pairing> shared_;
    std::vector<std::unique_ptr<Pairing>> embedded_;
    std::size_t closed_inputs_ = 0;
    /// What the GenBank or EMBL records of an input have held so far.
    enum class Features { no_table, no_cds, cds };
    std::vector<Features> features_;
};
}  // namespace plasmob
