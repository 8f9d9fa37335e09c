#include "plasmob/profile/profile_files.hpp"

#include "plasmob/base/error.hpp"
#include "plasmob/bin/names.hpp"
#include "plasmob/io/output_file.hpp"
#include "plasmob/io/table_writer.hpp"
#include "plasmob/profile/profile.hpp"

namespace plasmob {
void profile_files(const SequenceInputs& inputs, const ScorerSettings& settings, const std::string& output,
                   ThreadPool& pool) {
    OutputFile file(output);
    NameIndex samples;
    std::vector<std::vector<PackedCall>> calls;
    CallSource source{settings, "profile"};
    source.read(inputs, pool, [&](std::string_view /*id*/, std::string_view sample, const Call& call) {
        const std::size_t number = samples.add(sample);
        calls.resize(samples.size());
        PackedCall& packed = calls[number].emplace_back(call);
        if (settings.screen || !packed.origin) return;
        packed.origin = Origin::plasmid;
        packed.origin_scores.fill(no_steps);
    });
    if (source.settings.signature_only)
        throw UserError("the scores of --signature-only are no probabilities; make the table without it");

    const ClassScores class_weights = ModelSet(settings.models).class_weights(settings.chosen_prior());
    std::vector<std::vector<ProfileRow>> profiles(calls.size());
    pool.for_each(calls.size(),
                  [&](std::size_t sample) { profiles[sample] = profile_of(calls[sample], class_weights); });

    TableWriter table;
    for (const auto* column :
         {"sample", "level", "class", "contigs", "bases", "share", "low", "high", "depth_share"})
        table.text(column);
    table.end_row();
    for (std::size_t sample = 0; sample < profiles.size(); ++sample) {
        for (const ProfileRow& row : profiles[sample]) {
            table.text(samples[sample])
                .text(row.level)
                .text(row.name)
                .integer(row.contigs)
                .integer(row.bases);
            table.numbers(std::array{row.share, row.low, row.high, row.depth_share}, score_decimals)
                .end_row();
        }
    }
    file.write(table.rows());
    file.commit();
}
}  // namespace plasmob
