#include "plasmob/cli/labelled_options.hpp"

#include "plasmob/cli/common_options.hpp"

namespace plasmob::cli {
void LabelledOptions::add_to(Command& command) {
    command.options.insert(
        command.options.end(),
        {{"FILE",
          "FILE",
          "Whole plasmids, and any chromosomes, viruses and eukaryotic DNA",
          &files.sequences,
          {},
          true},
         {"-l,--labels",
          "FILE",
          "A table with id, mob and perhaps group, or that of `mob --complete`; may be repeated",
          &files.labels,
          {},
          true},
         threads_option(threads)});
}

void LabelledOptions::check(const std::string& output) const {
    std::vector<std::string> inputs;
    for (const auto* paths : {&files.sequences, &files.labels, &files.genes})
        inputs.insert(inputs.end(), paths->begin(), paths->end());
    for (const std::string& path : inputs) check_readable(path);
    check_files(inputs, {output});
}
}  // namespace plasmob::cli
