#include "plasmob/train/recipes.hpp"

#include "plasmob/scoring/relaxase_notes.hpp"
#include "plasmob/train/cutoffs.hpp"

namespace plasmob {
namespace {
using Form = ExampleKind::Form;
constexpr std::size_t longest_plasmid_piece = 200'000;
constexpr std::size_t longest_screened_piece = 50'000;
/// Beside homology and markers, so many trees say nearly all that the forests have to say.
constexpr std::size_t consulted_trees = 16;

/// Users bring both reads and contigs.
std::vector<ExampleKind> plasmid_examples() {
    return {{Form::piece, {50, 99}, 3},
            {Form::piece, {100, 400}, 18, true},
            {Form::piece, {401, 800}, 15, true},
            {Form::piece, {801, 1600}, 18, true},
            {Form::piece, {1601, 4000}, 15, true},
            {Form::piece, {4001, 10'000}, 14, true},
            {Form::piece, {10'001, 35'000}, 7, true},
            {Form::piece, {35'001, longest_plasmid_piece}, 2},
            {Form::without_signal, {50, longest_plasmid_piece}, 8},
            {Form::whole, {50, SIZE_MAX}, 4}};
}

CombinerRecipe mob_recipe() {
    return {.kind = "mob-combiner",
            .classes = class_names_for(Task::mob),
            .class_of = classes_for(Task::mob),
            .emphasis = {},
            .features = {"length plasmid_words open_frames composition marker_bits class_words class_forests "
                         "class_markers class_identity",
                         longest_plasmid_piece, true, consulted_trees},
            .parts = {"mob", "markers", "words"},
            .examples = plasmid_examples(),
            .example_factor = 1,
            .fit = {.hidden_units = {32, 32}},
            .choose_cutoffs = choose_mob_cutoffs};
}

CombinerRecipe trans_recipe() {
    return {.kind = "trans-combiner",
            .classes = class_names_for(Task::trans),
            .class_of = classes_for(Task::trans),
            .emphasis = {},
            .features = {"length plasmid_words open_frames composition marker_bits class_words class_forests "
                         "class_markers",
                         longest_plasmid_piece, false, consulted_trees},
            .parts = {"mob", "markers", "words"},
            .examples = plasmid_examples(),
            .example_factor = 1,
            .fit = {.hidden_units = {32, 32}},
            .choose_cutoffs = choose_trans_cutoffs};
}

CombinerRecipe screen_recipe() {
    return {
        .kind = "screen",
        .classes = class_names_for(Task::classify),
        .class_of = classes_for(Task::classify),
        .emphasis = {0.35F, 0.4F, 0.2F, 0.05F},
        .features = {"length plasmid_words open_frames composition marker_bits chromosome_words gene_origins "
                     "tetramers gene_amino_acids gene_codons gene_layout",
                     longest_screened_piece},
        .parts = {"markers", "words", "chromosomes"},
        .examples = {{Form::piece, {50, 149}, 3},
                     {Form::piece, {150, 499}, 12},
                     {Form::piece, {500, 1000}, 22, true},
                     {Form::piece, {1001, 3000}, 26, true},
                     {Form::piece, {3001, 10'000}, 17, true},
                     {Form::piece, {10'001, 35'000}, 7, true},
                     {Form::piece, {35'001, longest_screened_piece}, 1},
                     {Form::whole, {50, SIZE_MAX}, 3},
                     {Form::without_signal, {50, longest_screened_piece}, 4},
                     {Form::relative, {100, 3000}, 4},
                     {Form::relative, {3001, 35'000}, 2}},
        .example_factor = 3,
        .fit = {.hidden_units = {128, 64}, .passes = 4, .weight_decay = 0.5},
        .choose_cutoffs = choose_screen_cutoffs,
        .fold_factor = 3};
}

/// From the rate of a poorly polished assembly to that of raw long reads.
void break_frames(Sequence& bases, Random& random) {
    add_indels(bases, 0.005 + 0.015 * random.unit(), random);
}

CombinerRecipe frames_recipe() {
    return {.kind = "frames",
            .classes = frame_class_names,
            .class_of =
                [](const LabelledSequence& one) {
                    return one.is_plasmid() ? std::optional<std::size_t>(0) : std::nullopt;
                },
            .emphasis = {},
            .features = {"length plasmid_words open_frames composition gene_amino_acids gene_layout",
                         longest_screened_piece},
            .parts = {"words"},
            .examples = {{Form::piece, {1000, 4000}, 50},
                         {Form::piece, {4001, 20'000}, 30},
                         {Form::whole, {50, SIZE_MAX}, 20, true}},
            .example_factor = 0.25,
            .fit = {.passes = 4},
            .choose_cutoffs = choose_frames_cutoff,
            .make_second_class = break_frames};
}
}  // namespace

std::span<const CombinerRecipe> combiner_recipes() {
    static const std::array recipes = {mob_recipe(), trans_recipe(), screen_recipe(), frames_recipe()};
    return recipes;
}
}  // namespace plasmob
