#include "plasmob/train/boosting.hpp"

#include <cmath>

#include "plasmob/base/random.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"

using namespace plasmob;
using namespace plasmob::testing;

TEST_CASE("boosted trees learn an interaction, and find their features by name", "[boosting]") {
    Random random(1);
    BoostingExamples examples;
    for (int i = 0; i < 1000; ++i) {
        const double size = random.unit();
        const bool known = random.below(2) == 0;
        examples.features.add(
            {{"size", size}, {"noise", random.unit()}, {"depth", known ? random.unit() : NAN}});
        examples.features.end_row();
        examples.targets.push_back((size > 0.5) == known ? 1 : 0);
        examples.weights.push_back(1);
    }
    ModelWriter writer("test");
    fit_boosted_trees(examples, {.feature_share = 0.8}, 1).add_to(writer, "trees");
    const BoostedTrees model(ModelFile(writer), "trees");

    FeatureTable reordered;
    for (const double depth : {0.3, std::nan("")}) {
        reordered.add({{"depth", depth}, {"unused", 0}, {"noise", 0.5}, {"size", 0.9}});
        reordered.end_row();
    }
    CHECK(model.probabilities(reordered)[0] > 0.9);
    CHECK(model.probabilities(reordered)[1] < 0.1);

    FeatureTable lacking;
    lacking.add({{"size", 0.5}});
    lacking.end_row();
    CHECK(holds(refusal_of([&] { (void)model.probabilities(lacking); }), "'noise'"));
}
