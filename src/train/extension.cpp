#include "plasmob/train/extension.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "plasmob/base/error.hpp"
#include "plasmob/evidence/relatives.hpp"
#include "plasmob/io/table_writer.hpp"
#include "plasmob/train/kept_words.hpp"
#include "plasmob/train/near_copies.hpp"
#include "plasmob/train/train_sketches.hpp"
#include "plasmob/train/word_profiles.hpp"

namespace plasmob {
namespace {
bool is_near_copy(const Likeness& likeness) {
    return distance_at(likeness.resemblance()) <= near_copy_distance;
}

void keep_unknown(std::vector<ProteinWord>& words, const WordTable& table) {
    std::vector<WordFacts> facts(words.size());
    table.look_up(words, facts);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (facts[i].plasmids.bits == 0) words[kept++] = words[i];
    }
    words.resize(kept);
}
}  // namespace

Extension::Extension(const std::filesystem::path& base)
    : known_words_(open_words(base, false)),
      known_sketches_(open_sketches(base)),
      earlier_words_(open_if_there(base, added_words_kind)),
      earlier_sketches_(open_if_there(base, added_sketches_kind)) {}

Extension::Novelty Extension::novelty_of(const Plasmid& plasmid) const {
    const LabelledSequence& sequence = plasmid.row.sequence;
    Novelty novelty = Novelty::unknown;
    for (const Likeness& known : compare(known_sketches_, plasmid.sketch)) {
        if (!is_near_copy(known)) continue;
        if (known.resemblance() == 1 && known.name() == sequence.id &&
            known.index->lineage_of(known.reference).ends_with(sequence.lineage))
            return Novelty::present;
        novelty = Novelty::near_copy;
    }
    return novelty;
}

void Extension::add(std::vector<LabelRow> plasmids, ThreadPool& pool) {
    if (size() + plasmids.size() > AddedWords::most_plasmids)
        throw UserError(fmt::format("more than {} plasmids", AddedWords::most_plasmids));
    std::vector<Plasmid> batch(plasmids.size());
    std::vector<std::vector<ProteinWord>> words(plasmids.size());
    pool.for_each(plasmids.size(), [&](std::size_t i) {
        const Sequence bases = std::move(plasmids[i].sequence.bases);
        Plasmid& plasmid = batch[i] = {std::move(plasmids[i]), bases.size(), reference_sketch(bases)};
        plasmid.novelty = novelty_of(plasmid);
        if (plasmid.novelty != Novelty::present) words[i] = kept_words(bases, true);
        if (plasmid.novelty == Novelty::near_copy) keep_unknown(words[i], known_words_);
    });
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (batch[i].novelty == Novelty::present) continue;
        words_.add(plasmids_.size(), words[i]);
        plasmids_.push_back(std::move(batch[i]));
    }
}

ModelWriter Extension::sketches_model() const {
    SketchCollection collection;
    if (earlier_sketches_) collection.add(SketchIndex(*earlier_sketches_));
    for (const Plasmid& plasmid : plasmids_) {
        const LabelledSequence& sequence = plasmid.row.sequence;
        if (!sequence.integrated) collection.add(sequence.id, sequence.lineage, plasmid.sketch);
    }
    collection.complete_lineages(known_sketches_);
    return collection.model(added_sketches_kind);
}

std::vector<std::size_t> Extension::find_groups(ThreadPool& pool) const {
    SketchCollection collection;
    for (const Plasmid& plasmid : plasmids_) collection.add("", "", plasmid.sketch);
    const std::array index = {SketchIndex(ModelFile(collection.model(added_sketches_kind)))};

    Linkage linkage(size());
    std::mutex linking;
    pool.for_each(size(), [&](std::size_t i) {
        auto copies = compare(index, plasmids_[i].sketch);
        std::erase_if(copies, std::not_fn(is_near_copy));
        const std::lock_guard lock(linking);
        for (const Likeness& copy : copies) linkage.link(i, copy.reference);
    });
    std::map<std::string_view, std::size_t> first_named;
    for (std::size_t i = 0; i < size(); ++i) {
        const std::string& name = plasmids_[i].row.group;
        if (!name.empty()) linkage.link(i, first_named.try_emplace(name, i).first->second);
    }
    return linkage.firsts();
}

ModelWriter Extension::take_words_model(ThreadPool& pool) {
    const std::vector<std::size_t> groups = find_groups(pool);
    std::map<std::pair<std::size_t, unsigned long>, std::vector<std::size_t>> members_of;
    for (std::size_t i = 0; i < size(); ++i)
        members_of[{groups[i], plasmids_[i].row.sequence.families.to_ulong()}].push_back(i);

    AddedWords::Holders holders{std::vector<std::uint32_t>(size()), {}};
    for (const auto& [key, members] : members_of) {
        double length = 0;
        bool is_new = true;
        for (const std::size_t member : members) {
            holders.of_plasmid[member] = holders.masses.size();
            length += static_cast<double>(plasmids_[member].length) / static_cast<double>(members.size());
            is_new &= plasmids_[member].novelty == Novelty::unknown;
        }
        const LabelledSequence& first = plasmids_[members[0]].row.sequence;
        holders.masses.push_back(word_masses(length, first.families));
        if (const auto mob_class = first.mob_class(); mob_class && is_new) ++holders.groups[*mob_class];
    }
    return words_.take_model(holders, earlier_words_, pool);
}

std::string Extension::manifest_rows() const {
    TableWriter table;
    for (const Plasmid& plasmid : plasmids_) {
        const LabelledSequence& sequence = plasmid.row.sequence;
        table.text(sequence.id).integer(static_cast<std::int64_t>(plasmid.length)).text(sequence.label());
        table.text_or_na(sequence.lineage).end_row();
    }
    return std::string(table.rows());
}
}  // namespace plasmob
