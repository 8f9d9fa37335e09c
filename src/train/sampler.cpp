#include "plasmob/train/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace plasmob {
namespace {
std::size_t length_of(const LabelledSequence* sequence) {
    return sequence->bases.size();
}
}  // namespace

std::span<const std::string_view> class_names_for(Task task) {
    if (task == Task::trans) return trans_class_names;
    if (task == Task::mob) return class_names;
    return std::span(origin_names).first(origin_count);
}

ClassOf classes_for(Task task) {
    if (task == Task::mob) return &LabelledSequence::mob_class;
    if (task == Task::classify) {
        return [](const LabelledSequence& sequence) {
            return sequence.integrated ? std::nullopt : std::optional(index_of(sequence.origin));
        };
    }
    return [](const LabelledSequence& sequence) -> std::optional<std::size_t> {
        if (!sequence.is_plasmid()) return std::nullopt;
        return sequence.families.any() ? 1 : 0;
    };
}

Sampler::Sampler(const LabelledSet& set, std::size_t classes, const ClassOf& class_of) : classes_(classes) {
    std::map<std::pair<std::size_t, std::uint32_t>, Group> groups;
    for (const LabelledSequence& sequence : set) {
        if (const auto of_class = class_of(sequence))
            groups[{*of_class, sequence.group}].push_back(&sequence);
    }
    for (auto& [key, group] : groups) {
        std::ranges::stable_sort(group, std::greater{}, length_of);
        classes_[key.first].push_back(std::move(group));
    }
    for (auto& of_class : classes_) {
        std::ranges::stable_sort(of_class, std::greater{},
                                 [](const Group& group) { return length_of(group[0]); });
    }
}

std::size_t Sampler::groups(std::size_t of_class, std::size_t shortest) const {
    const auto& all = classes_[of_class];
    return std::ranges::partition_point(all,
                                        [&](const Group& group) { return length_of(group[0]) >= shortest; }) -
           all.begin();
}

Fragment Sampler::whole(Random& random, std::size_t of_class, std::size_t shortest) const {
    const Group& group = classes_[of_class][random.below(groups(of_class, shortest))];
    const auto end = std::ranges::partition_point(
        group, [&](const auto* member) { return length_of(member) >= shortest; });
    const LabelledSequence* source = group[random.below(end - group.begin())];
    return {source, source->bases};
}

Fragment Sampler::piece(Random& random, std::size_t of_class, std::size_t shortest,
                        std::size_t longest) const {
    const auto [source, bases] = whole(random, of_class, shortest);
    const std::size_t length = random.between(shortest, std::min(longest, bases.size()));
    return {source, bases.subspan(random.between(0, bases.size() - length), length)};
}

void mutate(Sequence& bases, double rate, Random& random) {
    if (rate <= 0) return;
    const auto gap = [&] { return std::floor(std::log1p(-random.unit()) / std::log1p(-rate)); };
    // The place is a double since a low rate can give any gap.
    double place = gap();
    while (place < static_cast<double>(bases.size())) {
        // Another of the sequence's own bases, which keeps its composition.
        bases[static_cast<std::size_t>(place)] = random.pick(bases);
        place += 1 + gap();
    }
}

void add_indels(Sequence& bases, double rate, Random& random) {
    Sequence changed;
    for (const Base base : bases) {
        const double draw = random.unit();
        changed.insert(changed.end(), draw >= rate ? 1 : draw < rate / 2 ? 0 : 2, base);
    }
    bases = std::move(changed);
}

std::vector<unsigned> deal_folds(const LabelledSet& set, unsigned folds, std::uint64_t seed) {
    std::vector<std::pair<Origin, std::string>> labels(group_count(set));
    for (const LabelledSequence& sequence : set) labels[sequence.group] = {sequence.origin, sequence.label()};
    // A group's place follows from its own number, so that adding chromosomes moves no plasmid.
    std::vector<std::size_t> order(labels.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](std::size_t group) {
        return std::tuple(labels[group].first, std::string_view(labels[group].second),
                          Random(seed, group).next());
    });
    std::vector<unsigned> fold_of_group(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) fold_of_group[order[i]] = i % folds;
    return fold_of_group;
}
}  // namespace plasmob
