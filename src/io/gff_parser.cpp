#include <fmt/core.h>

#include <string>
#include <unordered_set>

#include "plasmob/base/error.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/gff_line.hpp"
#include "plasmob/io/header_line.hpp"
#include "plasmob/io/record_parser.hpp"

namespace plasmob {
namespace {
/// The sequences after the features of a GFF3 file. Of the features, only `Is_circular` counts here.
class GffSequenceParser final : public RecordParser {
public:
    explicit GffSequenceParser(LineReader& lines) : fasta_(fasta_parser(lines)) {
        while (!glimpse(lines).starts_with('>')) {
            const auto line = lines.next();
            if (!line) {
                throw UserError(fmt::format(
                    "{}: this GFF file has no sequences after ##FASTA; give the FASTA file that it describes",
                    lines.name()));
            }
            if (!strip_padding(*line).starts_with('#')) note_circle(*line);
        }
    }

    bool read(RecordBatch& batch, Record& record) override {
        const std::size_t id_start = batch.id_storage.size();
        if (!fasta_->read(batch, record)) return false;
        if (circles_.contains(batch.id_storage.substr(id_start))) record.topology = Topology::circular;
        return true;
    }

private:
    void note_circle(std::string_view line) {
        const auto feature = parse_gff_feature(line);
        if (!feature || !parse_gff_attributes(feature->attributes).circular) return;
        circles_.emplace(feature->sequence_id);
        circles_.insert(gff_unescaped(feature->sequence_id));
    }

    std::unique_ptr<RecordParser> fasta_;
    std::unordered_set<std::string> circles_;
};
}  // namespace

std::unique_ptr<RecordParser> gff_parser(LineReader& lines) {
    return std::make_unique<GffSequenceParser>(lines);
}
}  // namespace plasmob
