#include "plasmob/train/train_network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plasmob/base/error.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/model/torch_module.hpp"

namespace plasmob {
ModelWriter train_network(const Sampler& sampler, const TrainingSettings& settings, ThreadPool& pool) {
    constexpr std::size_t shortest = 100;
    constexpr std::size_t batch_size = 512;
    for (const std::size_t of_class : {0, 1}) {
        if (sampler.groups(of_class, shortest) > 0) continue;
        throw UserError(
            fmt::format("no {} plasmid of {} bp or more to train on; label more, or use fewer --folds",
                        of_class == 0 ? "non-mob" : "transmissible", shortest));
    }

    NetworkFit fit;
    fit.steps = std::max<std::size_t>(1, 2 * std::size_t{settings.network_fragments} / batch_size);
    fit.seed = settings.seed;
    Progress progress("network", fit.steps);
    std::vector<SequenceView> fragments(batch_size);
    fit.next_batch = [&](std::size_t step, NetworkInput& input, std::vector<float>& labels) {
        Random random(settings.seed, step + 1);
        labels.clear();
        for (SequenceView& fragment : fragments) {
            const std::size_t of_class = labels.size() % 2;
            fragment = sampler.piece(random, of_class, shortest, network_window).bases;
            labels.push_back(static_cast<float>(of_class));
        }
        input.assign(fragments);
        progress.advance(1);
    };

    ModelWriter model("trans");
    model.set("fragments", settings.network_fragments);
    torch_module().fit_network(fit, pool).add_to(model);
    return model;
}
}  // namespace plasmob
