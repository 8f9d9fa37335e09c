#include "fuzzing.hpp"
#include "plasmob/io/resistance_table.hpp"
#include "plasmob/recon/draft.hpp"

using namespace plasmob;
using namespace plasmob::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    accepts(text_of(data, size), [](const std::string& path) {
        const Draft draft = read_draft(path, TopologyChoice::automatic);
        const std::vector<float> tolls(draft.contigs.size());
        for (ContigNumber contig = 0; contig < draft.contigs.size(); ++contig) {
            require(draft.contigs[contig].own_length <= draft.contigs[contig].bases.size() + 1);
            for (const auto arrival : draft.graph.walk(end_of(contig), tolls, 10))
                require(contig_of(arrival.entered) < draft.contigs.size());
        }
    });
    accepts(text_of(data, size), [](const std::string& path) {
        const std::vector<std::string> samples = {"a", "b"};
        const ResistanceGenes genes({&path, 1}, samples);
        for (const std::string& gene : genes.of("a", "1")) require(!gene.empty());
    });
    return 0;
}
