#include "plasmob/recon/recon_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/bin/bin_writer.hpp"
#include "plasmob/calls/call_table.hpp"
#include "plasmob/calls/mob_typer.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/resistance_table.hpp"
#include "plasmob/recon/draft_scorer.hpp"
#include "plasmob/recon/origin_features.hpp"
#include "plasmob/recon/plasmid_call.hpp"
#include "plasmob/recon/plasmid_files.hpp"
#include "plasmob/scoring/complete_ids.hpp"

namespace plasmob {
namespace {
/// Only their text waits to be written, and with several each, threads seldom wait for the slowest.
constexpr std::size_t drafts_per_thread = 8;

/// What one draft adds to the outputs.
struct DraftRows {
    TableWriter table;
    TableWriter members;
    std::vector<std::string> fasta;
    std::size_t plasmids = 0;
    std::size_t genes = 0;
    std::size_t genes_on_plasmids = 0;
    /// What the draft lacked, and what follows from that.
    std::vector<std::string_view> lacks;
};

std::vector<std::string_view> lacks_of(const Draft& draft, const Isolate& isolate) {
    if (draft.contigs.empty()) return {"no sequence"};
    std::vector<std::string_view> lacks;
    if (!draft.kind.links && !std::ranges::all_of(draft.contigs, &DraftContig::whole))
        lacks.emplace_back("no links; the assembler's GFA or FASTG file gives better plasmids");
    if (!draft.kind.depths) {
        lacks.emplace_back("no depths, so plasmids are harder to tell apart and have no copy_number");
    } else if (!isolate.chromosome_depth) {
        lacks.emplace_back("no chromosome to measure depths against, so no copy_number");
    }
    return lacks;
}

std::string fasta_of(const Draft& draft, std::span<const ContigNumber> members) {
    constexpr std::size_t line_bases = 80;
    std::string text;
    for (const ContigNumber member : members) {
        const DraftContig& contig = draft.contigs[member];
        text += '>' + contig.id;
        if (contig.depth) text += fmt::format(" depth={:.2f}x", *contig.depth);
        text += contig.shape.topology == Topology::circular ? " circular=true\n" : "\n";
        const std::string letters = decode(contig.bases);
        for (std::size_t start = 0; start < letters.size(); start += line_bases)
            text.append(letters, start, line_bases) += '\n';
    }
    return text;
}

std::vector<std::string> distinct_samples(const SequenceInputs& inputs) {
    std::vector<std::string> samples = inputs.samples();
    std::set<std::string_view> seen;
    for (const std::string& sample : samples) {
        if (seen.insert(sample).second) continue;
        throw UsageError(
            fmt::format("two drafts would be the sample {}; each file is one isolate, so give it once, and "
                        "--sample only with one",
                        excerpt(sample)));
    }
    return samples;
}

class Run {
public:
    Run(const SequenceInputs& inputs, const ScorerSettings& settings, const ReconJob& job, ThreadPool& pool)
        : inputs_(inputs),
          job_(job),
          pool_(pool),
          samples_(distinct_samples(inputs)),
          scorer_(settings),
          model_(open_recon_model(settings.models)),
          rules_{.task = Task::classify,
                 .cutoffs = ModelSet(settings.models).cutoffs(settings),
                 .threshold_chosen = settings.threshold.has_value(),
                 .screen = settings.screen},
          resistance_(job.resistance_tables, samples_),
          complete_ids_(job.complete_ids.empty() ? CompleteIds() : CompleteIds(job.complete_ids)),
          table_(job.table) {
        if (!job.members.empty()) members_.emplace(job.members);
        if (!job.fasta_folder.empty()) {
            std::vector<std::string> others = inputs.paths;
            others.append_range(job.resistance_tables);
            others.insert(others.end(), {job.table, job.members, job.complete_ids});
            fasta_.emplace(job.fasta_folder, others);
        }
        write_headers();
    }

    /// Thread-safe.
    [[nodiscard]] DraftRows reconstruct(std::size_t input) {
        Draft draft = read_draft(inputs_.paths[input], inputs_.topology);
        for (DraftContig& contig : draft.contigs) contig.whole |= complete_ids_.claim(contig.id);
        scorer_.call(draft, pool_);
        const Isolate isolate(draft);
        const ReconModel model = ReconModel::read(model_, draft.kind);
        const auto chances = plasmid_chances(draft, origin_features(draft, isolate), model.origin);
        scorer_.add_plasmid_answers(draft, plasmid_contigs(chances), pool_);

        DraftRows rows;
        rows.lacks = lacks_of(draft, isolate);
        const std::string& sample = samples_[input];
        std::set<ContigNumber> in_plasmids;
        for (const Plasmid& plasmid : group_contigs(draft, isolate, chances, model.pairs)) {
            const PlasmidCall call(draft, isolate, plasmid, sample, rules_);
            add_plasmid(rows, draft, call, sample);
            in_plasmids.insert(call.members.begin(), call.members.end());
        }
        for (ContigNumber i = 0; i < draft.contigs.size(); ++i) {
            const std::size_t genes = resistance_.of(sample, draft.contigs[i].id).size();
            rows.genes += genes;
            rows.genes_on_plasmids += in_plasmids.contains(i) ? genes : 0;
        }
        return rows;
    }

    void write(std::size_t input, const DraftRows& rows) {
        table_.write(rows.table.rows());
        if (members_) members_->write(rows.members.rows());
        if (fasta_) fasta_->write(samples_[input], rows.fasta);
        plasmids_ += rows.plasmids;
        genes_ += rows.genes;
        genes_on_plasmids_ += rows.genes_on_plasmids;
        for (const std::string_view lack : rows.lacks) inputs_lacking_[lack].push_back(input);
    }

    void finish() {
        if (members_) members_->commit();
        table_.commit();
        for (const auto& [lack, inputs] : inputs_lacking_) {
            log::warning(fmt::format("{}{}: {}", input_name(inputs_.paths[inputs[0]]),
                                     inputs.size() > 1 ? fmt::format(" and {} more", inputs.size() - 1) : "",
                                     lack));
        }
        complete_ids_.warn_of_unclaimed();
        resistance_.warn_of_unclaimed();
        log::info(fmt::format("drafts: {}, plasmids: {}", samples_.size(), plasmids_));
        if (!job_.resistance_tables.empty())
            log::info(fmt::format("{} of the {} genes of --amr are on plasmids", genes_on_plasmids_, genes_));
    }

private:
    void write_headers() {
        TableWriter header;
        if (job_.mob_typer_format) {
            write_mob_typer_header(header);
        } else {
            columns_.write_header(header);
            header.text("contigs").text("copy_number").text("deciding_contig").text("genes").end_row();
        }
        table_.write(header.rows());
        header.clear();
        write_member_header(header);
        if (members_) members_->write(header.rows());
    }

    void add_plasmid(DraftRows& rows, const Draft& draft, const PlasmidCall& plasmid,
                     const std::string& sample) const {
        const std::string name = plasmid_name(rows.plasmids++);
        std::vector<std::string_view> genes;
        for (std::size_t i = 0; i < plasmid.members.size(); ++i) {
            const auto listed = resistance_.of(sample, draft.contigs[plasmid.members[i]].id);
            genes.append_range(listed);
            write_member(rows.members, plasmid.contigs[i], name, plasmid.pooled, plasmid.contigs,
                         Task::classify);
        }
        if (fasta_) rows.fasta.push_back(fasta_of(draft, plasmid.members));

        TableWriter& row = rows.table;
        // That table has no column for the sample, so MOB-recon names its plasmids in this way.
        if (job_.mob_typer_format)
            return write_mob_typer_row(row, sample + ':' + name, plasmid.pooled.call, plasmid.members.size());
        columns_.write(row, {name, plasmid.pooled.call, sample});
        row.integer(std::ssize(plasmid.members)).number(plasmid.copy_number, depth_decimals);
        write_deciding_contig(row, plasmid.pooled, plasmid.contigs);
        row.text_or_na(joined(genes, ",")).end_row();
    }

    const SequenceInputs& inputs_;
    const ReconJob& job_;
    ThreadPool& pool_;
    const std::vector<std::string> samples_;
    const DraftScorer scorer_;
    const ModelFile model_;
    const PoolingRules rules_;
    const CallTable columns_ = CallTable::of(Task::classify);
    const ResistanceGenes resistance_;
    CompleteIds complete_ids_;
    OutputFile table_;
    std::optional<OutputFile> members_;
    std::optional<PlasmidFiles> fasta_;
    std::size_t plasmids_ = 0;
    std::size_t genes_ = 0;
    std::size_t genes_on_plasmids_ = 0;
    std::map<std::string_view, std::vector<std::size_t>> inputs_lacking_;
};
}  // namespace

void recon_files(const SequenceInputs& inputs, const ScorerSettings& settings, const ReconJob& job,
                 ThreadPool& pool) {
    Run run(inputs, settings, job, pool);
    {
        Progress progress("drafts", inputs.paths.size());
        const std::size_t at_once = drafts_per_thread * pool.size();
        for (std::size_t first = 0; first < inputs.paths.size(); first += at_once) {
            std::vector<DraftRows> rows(std::min(at_once, inputs.paths.size() - first));
            pool.for_each(rows.size(), [&](std::size_t i) {
                rows[i] = run.reconstruct(first + i);
                progress.advance();
            });
            for (std::size_t i = 0; i < rows.size(); ++i) run.write(first + i, rows[i]);
        }
    }
    run.finish();
}
}  // namespace plasmob
