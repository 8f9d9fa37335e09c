#include "fuzzing.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/bin/membership.hpp"
#include "plasmob/bin/pooling.hpp"
#include "plasmob/calls/call_reader.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

/// The input is a binner's table, a line `%%`, and a table of calls.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    log::set_verbosity(log::Verbosity::quiet);
    const auto text = text_of(data, size);
    const auto cut = text.find("%%\n");
    if (cut == std::string_view::npos) return 0;

    Contigs contigs;
    PoolingRules rules;
    accepts(text.substr(cut + 3), [&](const std::string& path) {
        ResultTable table((LineReader(path)));
        CallReader calls(table);
        rules.task = task_of(table).value_or(Task::mob);
        while (table.next() && task_of(table) == rules.task)
            contigs.add(table.id(), table.sample(), calls.read());
    });
    contigs.finish();
    accepts(text.substr(0, cut), [&](const std::string& path) {
        const Membership membership = match_bins(read_bin_table(path, {}), contigs);
        for (const Bin& bin : membership.bins) {
            require(bin.begin < bin.end);
            const Call call = pool_calls(contigs, membership.members_of(bin), bin.partial, rules).call;
            for (const float score : call.mob.value_or(MobAnswer()).scores) require(score >= 0 && score <= 1);
        }
    });
    return 0;
}
