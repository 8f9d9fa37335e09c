#include "plasmob/io/gff_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "plasmob/base/error.hpp"
#include "plasmob/base/log.hpp"
#include "plasmob/base/random.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/gff_line.hpp"
#include "plasmob/io/limits.hpp"

namespace plasmob {
namespace {
/// Far beyond any genome, and small enough that sums of positions cannot overflow.
constexpr std::size_t last_position = std::size_t{1} << 48;

bool is_cds(const GffFeature& feature) {
    return equal_ignoring_case(feature.type, "CDS") || feature.type == "SO:0000316";
}

class GffParser {
public:
    explicit GffParser(LineReader& lines) : lines_(lines) { annotation_.file_name = lines.name(); }

    Annotation read() && {
        while (!annotation_.has_fasta) {
            // GFF3 lets a FASTA header stand for the ##FASTA line.
            annotation_.has_fasta = lines_.peek(1) == ">";
            const auto line = annotation_.has_fasta ? std::nullopt : lines_.next();
            if (!line) break;
            read_line(*line);
        }
        if (annotation_.sequences.empty() && !has_directive_) {
            throw UserError(
                fmt::format("{}: not a GFF file: no line has its nine columns; pass GFF3, such as "
                            "that of `prodigal -f gff`",
                            lines_.name()));
        }
        if (std::ranges::all_of(parents_, [](const auto& parts) { return parts.empty(); }))
            log::warning(fmt::format("{}: there is no CDS feature, and so no gene to count", lines_.name()));
        mark_pseudogenes();
        for (std::size_t place = 0; place < annotation_.sequences.size(); ++place)
            annotation_.places.try_emplace(gff_unescaped(annotation_.sequences[place].id), place);
        return std::move(annotation_);
    }

private:
    void read_line(std::string_view line) {
        const std::string_view text = strip_padding(line);
        if (text.empty()) return;
        if (text.starts_with('#')) return read_comment(text);
        if (const auto feature = parse_gff_feature(line)) return read_feature(*feature);
        // A damaged CDS line is no title.
        const bool may_be_title = annotation_.sequences.empty() && !text.contains("\tCDS\t");
        if (!may_be_title || ++title_lines_ > limits::title_lines) {
            lines_.fail(
                "not a GFF feature: expected nine columns, with whole numbers in the fourth and fifth; "
                "check that the file is GFF3 and complete");
        }
    }

    void read_comment(std::string_view text) {
        if (text.starts_with("##")) has_directive_ = true;
        if (equal_ignoring_case(text, "##FASTA")) annotation_.has_fasta = true;
        // Prodigal states the code above the genes of each sequence.
        if (text.starts_with("# Model Data:")) model_code_ = code_in(parse_gff_attributes(text), 0);
    }

    void read_feature(const GffFeature& feature) {
        const std::size_t place = place_of(feature.sequence_id);
        const GffAttributes attributes = parse_gff_attributes(feature.attributes);
        if (attributes.circular) annotation_.sequences[place].circular = true;
        if (feature.type == "stop_codon" && feature.attributes.starts_with("gene_id "))
            lines_.fail(
                "this is GTF, whose coding sequences lack their stop codons; pass the GFF3 file instead");

        const std::uint64_t parent = key_of(place, attributes.parent);
        if (is_cds(feature)) {
            CodingPart part = part_of(feature);
            part.code = code_in(attributes, model_code_);
            part.pseudo = attributes.pseudo;
            // Some files give all copies of a protein one ID, and tell them apart by Parent.
            const bool named = !attributes.id.empty() || !attributes.parent.empty();
            // The genes of one transcript need no ID: Derives_from tells them apart.
            const std::string_view name = attributes.id.empty() ? attributes.derives_from : attributes.id;
            part.gene = named ? key_of(parent, name) : scramble(part.line_number);
            annotation_.sequences[place].parts.push_back(part);
            parents_[place].push_back(parent);
        } else if (!attributes.id.empty() &&
                   (attributes.pseudo || feature.type.starts_with("pseudogen") || pseudo_.contains(parent))) {
            pseudo_.insert(key_of(place, attributes.id));
        }
    }

    [[nodiscard]] CodingPart part_of(const GffFeature& feature) const {
        if (feature.start == 0 || feature.start > feature.end || feature.end > last_position) {
            lines_.fail(
                fmt::format("a CDS cannot run from {} to {}: GFF counts from 1, and puts the smaller "
                            "position first on both strands",
                            feature.start, feature.end));
        }
        if (feature.strand != "+" && feature.strand != "-")
            lines_.fail(fmt::format("the strand of a CDS must be + or -, not '{}'", feature.strand));
        const auto phase = feature.phase == "." ? 0 : parse_number<std::size_t>(feature.phase).value_or(3);
        if (phase > 2)
            lines_.fail(fmt::format("the phase of a CDS must be 0, 1 or 2, not '{}'", feature.phase));
        return {.span = {feature.start - 1, feature.end},
                .line_number = lines_.line_number(),
                .phase = static_cast<std::uint8_t>(phase),
                .reverse = feature.strand == "-"};
    }

    [[nodiscard]] int code_in(const GffAttributes& attributes, int otherwise) const {
        if (attributes.genetic_code.empty()) return otherwise;
        const auto code = parse_number<int>(attributes.genetic_code);
        if (!code)
            lines_.fail(fmt::format("transl_table must be a number, not '{}'", attributes.genetic_code));
        return *code;
    }

    std::size_t place_of(std::string_view id) {
        auto& sequences = annotation_.sequences;
        if (!sequences.empty() && sequences.back().id == id) return sequences.size() - 1;
        const auto [entry, added] = annotation_.places.try_emplace(std::string(id), sequences.size());
        if (added) {
            sequences.emplace_back().id = id;
            parents_.emplace_back();
        }
        return entry->second;
    }

    // Hashes stand for names, since a metagenome has millions.
    static std::uint64_t key_of(std::uint64_t scope, std::string_view name) {
        return scramble(scope) ^ std::hash<std::string_view>()(name);
    }

    // Last, because a parent may come after its CDS.
    void mark_pseudogenes() {
        for (std::size_t place = 0; place < parents_.size(); ++place) {
            for (std::size_t part = 0; part < parents_[place].size(); ++part) {
                if (pseudo_.contains(parents_[place][part]))
                    annotation_.sequences[place].parts[part].pseudo = true;
            }
        }
    }

    LineReader& lines_;
    Annotation annotation_;
    /// By sequence and part.
    std::vector<std::vector<std::uint64_t>> parents_;
    std::unordered_set<std::uint64_t> pseudo_;
    int model_code_ = 0;
    std::size_t title_lines_ = 0;
    bool has_directive_ = false;
};
}  // namespace

const AnnotatedSequence* Annotation::find(std::string_view id) const {
    const auto entry = places.find(std::string(id));
    return entry == places.end() ? nullptr : &sequences[entry->second];
}

bool looks_like_gff(LineReader& lines) {
    constexpr std::size_t bytes_to_see = 1 << 16;
    for (std::string_view rest = lines.peek(bytes_to_see); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        const std::string_view text = strip_padding(line);
        if (text.starts_with('>') || text.starts_with('@') || line.starts_with("S\t")) return false;
        if (text.starts_with("##gff-version")) return true;
        const auto feature = text.starts_with('#') ? std::nullopt : parse_gff_feature(line);
        if (feature && (feature->strand == "+" || feature->strand == "-")) return true;
    }
    return false;
}

Annotation read_gff(LineReader& lines) {
    return GffParser(lines).read();
}
}  // namespace plasmob
