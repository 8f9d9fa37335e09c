#include "plasmob/iea/gene_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/genes/gene_finder.hpp"
#include "plasmob/iea/annotated_genes.hpp"
#include "plasmob/iea/circle_genes.hpp"
#include "plasmob/io/gff_reader.hpp"
#include "plasmob/io/paths.hpp"

namespace plasmob {
/// An annotation, and which of its sequences have met their record.
struct GeneSource::Pairing {
    explicit Pairing(LineReader& lines) : annotation(read_gff(lines)), paired(annotation.sequences.size()) {}

    void see(std::string_view id) {
        const AnnotatedSequence* sequence = annotation.find(id);
        if (sequence == nullptr) {
            if (unannotated++ == 0) first_unannotated = id;
            return;
        }
        const std::size_t place = sequence - annotation.sequences.data();
        if (paired[place]) {
            throw UserError(
                fmt::format("{}: two records are named '{}', so its genes could lie on either; give each "
                            "record its own name",
                            annotation.file_name, id));
        }
        paired[place] = true;
    }

    void check_all_paired(bool embedded) const {
        std::size_t missing = 0;
        std::string_view example;
        for (std::size_t place = 0; place < paired.size(); ++place) {
            if (paired[place] || annotation.sequences[place].parts.empty()) continue;
            if (missing++ == 0) example = annotation.sequences[place].id;
        }
        if (missing == 0) return;
        const std::string& name = annotation.file_name;
        if (embedded) {
            throw UserError(
                fmt::format("{}: '{}' has genes but no sequence after ##FASTA; check that the file is "
                            "complete",
                            name, example));
        }
        if (std::ranges::contains(paired, true)) {
            log::warning(fmt::format("{}: annotated sequences that are not in the input: {}, such as '{}'",
                                     name, missing, example));
        } else if (unannotated > 0) {
            throw UserError(
                fmt::format("{}: no id matches: it has '{}', and the input has '{}'; pass the assembly that "
                            "this annotation was made from",
                            name, example, first_unannotated));
        } else {
            throw UserError(
                fmt::format("{}: the input has no records to go with it; pass the assembly, or give a GFF "
                            "file with ##FASTA as the input itself",
                            name));
        }
    }

    const Annotation annotation;
    std::vector<bool> paired;
    std::size_t unannotated = 0;
    std::string first_unannotated;
};

GeneSource::GeneSource(GeneSettings settings, const SequenceInputs& inputs)
    : settings_(std::move(settings)),
      inputs_(inputs),
      sharded_(inputs.shard.count > 1),
      embedded_(inputs.paths.size()),
      features_(inputs.paths.size()) {
    if (settings_.gff_path.empty()) return;
    LineReader lines(settings_.gff_path);
    shared_ = std::make_unique<Pairing>(lines);
}

GeneSource::~GeneSource() = default;

void GeneSource::open(std::size_t input, LineReader& lines) {
    if (!looks_like_gff(lines)) return;
    if (settings_.cds)
        throw UserError(fmt::format("{}: this is GFF, not coding sequences; leave out --cds", lines.name()));
    auto pairing = std::make_unique<Pairing>(lines);
    if (!pairing->annotation.has_fasta) {
        throw UserError(
            fmt::format("{}: this GFF file has no sequences after ##FASTA; give it to --gff, and the "
                        "assembly as the input",
                        lines.name()));
    }
    if (!shared_) embedded_[input] = std::move(pairing);
}

GeneSource::Pairing* GeneSource::pairing_of(std::size_t input) const {
    return shared_ ? shared_.get() : embedded_[input].get();
}

std::size_t GeneSource::count(const Record& record, std::size_t input, ThreadPool& pool,
                              CodonUsage& usage) const {
    const GeneticCode& code = settings_.code;
    if (const Pairing* pairing = pairing_of(input)) {
        const Annotation& annotation = pairing->annotation;
        const AnnotatedSequence* sequence = annotation.find(record.id);
        return sequence ? add_annotated_genes(*sequence, PartOrder::any, annotation.file_name, record.bases,
                                              code, usage)
                        : 0;
    }
    if (record.annotation != nullptr) {
        const std::string name = input_name(inputs_.paths[input]);
        if (settings_.cds) {
            throw UserError(
                fmt::format("{}: this is GenBank or EMBL, not coding sequences; leave out --cds", name));
        }
        return add_annotated_genes(*record.annotation, PartOrder::as_read, name, record.bases, code, usage);
    }
    if (settings_.cds) {
        if (!record.bases.empty()) usage.add_gene(record.bases, code);
        return 0;
    }
    if (const Shape shape = shape_of(record, inputs_.topology); shape.topology == Topology::circular) {
        add_circle_genes(slice(record.bases, shape.turn), code, pool, usage);
        return 0;
    }
    for (const FoundGene& gene : find_genes(record.bases, code, &pool))
        usage.add_gene(record.bases.subspan(gene.span.begin, gene.span.length()), code, gene.reverse);
    return 0;
}

void GeneSource::account_for(const RecordBatch& batch) {
    close_inputs_before(batch.input);
    if (Pairing* pairing = pairing_of(batch.input)) {
        for (const Record& record : batch.records) pairing->see(record.id);
    }
    note_features(batch);
}

void GeneSource::note_features(const RecordBatch& batch) {
    Features& seen = features_[batch.input];
    for (const Record& record : batch.records) {
        if (record.annotation != nullptr && seen != Features::cds)
            seen = record.annotation->parts.empty() ? Features::no_cds : Features::cds;
    }
}

void GeneSource::finish() {
    close_inputs_before(embedded_.size());
    if (shared_ && !sharded_) shared_->check_all_paired(false);
}

void GeneSource::close_inputs_before(std::size_t input) {
    for (; closed_inputs_ < input; ++closed_inputs_) {
        const auto pairing = std::move(embedded_[closed_inputs_]);
        if (pairing && !sharded_) pairing->check_all_paired(true);
        if (features_[closed_inputs_] == Features::no_cds && !sharded_) {
            log::warning(
                fmt::format("{}: there is no CDS feature, and so no gene to count; plasmob finds the genes "
                            "of FASTA input itself",
                            input_name(inputs_.paths[closed_inputs_])));
        }
    }
}
}  // namespace plasmob
