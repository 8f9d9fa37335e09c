#include "plasmob/iea/annotated_genes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "plasmob/base/error.hpp"

namespace plasmob {
namespace {
/// Parts closer than this are two sides of a frameshift, not the two ends of a gene across the origin.
constexpr std::size_t widest_frameshift = 10;

void check_fit(const CodingPart& part, const AnnotatedSequence& sequence, std::string_view file_name,
               std::size_t length) {
    if (part.span.end <= length) return;
    if (sequence.circular && part.span.end <= 2 * length && part.span.length() <= length) return;
    throw UserError(
        fmt::format("{}:{}: a CDS ends at {}, but '{}' is only {} bp long{}; pass the assembly that this "
                    "annotation was made from",
                    file_name, part.line_number, part.span.end, sequence.id, length,
                    sequence.circular ? "" : " and not marked circular"));
}

void group_by_gene(std::vector<CodingPart>& parts) {
    const auto place = [](const CodingPart& part) {
        return std::tuple(part.gene, part.span.begin, part.span.end, part.reverse);
    };
    std::ranges::sort(parts, {}, place);
    // A line that is there twice counts once.
    const auto same = [&](const CodingPart& left, const CodingPart& right) {
        return place(left) == place(right);
    };
    parts.erase(std::unique(parts.begin(), parts.end(), same), parts.end());
}

/// From left to right, puts the parts of one gene in the order in which they are read. Files differ in the
/// order that they list them in, so theirs counts only for a gene on both strands.
void order_as_read(std::span<CodingPart> parts, std::size_t length) {
    const bool reverse = parts.front().reverse;
    if (std::ranges::any_of(parts, [&](const CodingPart& part) { return part.reverse != reverse; })) {
        std::ranges::sort(parts, {}, &CodingPart::line_number);
        return;
    }
    if (parts.front().span.begin == 0 && parts.back().span.end == length) {
        std::size_t first = 0;
        std::size_t widest = widest_frameshift;
        for (std::size_t next = 1; next < parts.size(); ++next) {
            if (parts[next].span.begin <= parts[next - 1].span.end + widest) continue;
            widest = parts[next].span.begin - parts[next - 1].span.end;
            first = next;
        }
        std::rotate(parts.begin(), parts.begin() + first, parts.end());
    }
    if (reverse) std::ranges::reverse(parts);
}

void join(std::span<const CodingPart> parts, SequenceView bases, Sequence& joined) {
    joined.clear();
    for (const CodingPart& part : parts) {
        for (std::size_t step = 0; step < part.span.length(); ++step) {
            const std::size_t place = part.reverse ? part.span.end - 1 - step : part.span.begin + step;
            const Base base = bases[place < bases.size() ? place : place - bases.size()];
            joined.push_back(part.reverse ? complement(base) : base);
        }
    }
}

GeneticCode code_of(const CodingPart& part, std::string_view file_name, const GeneticCode& default_code) {
    if (part.code == 0) return default_code;
    if (const auto code = genetic_code(part.code)) return *code;
    throw UserError(
        fmt::format("{}:{}: this CDS has genetic code {}, but plasmob knows only those of prokaryotes: {}",
                    file_name, part.line_number, part.code, known_genetic_codes));
}
}  // namespace

std::size_t add_annotated_genes(const AnnotatedSequence& sequence, PartOrder order,
                                std::string_view file_name, SequenceView bases,
                                const GeneticCode& default_code, CodonUsage& usage) {
    std::vector<CodingPart> parts = sequence.parts;
    for (const CodingPart& part : parts) check_fit(part, sequence, file_name, bases.size());
    if (order == PartOrder::any) group_by_gene(parts);

    std::size_t pseudogenes = 0;
    Sequence joined;
    for (auto next = parts.begin(); next != parts.end();) {
        const auto first = next;
        while (next != parts.end() && next->gene == first->gene) ++next;
        const std::span<CodingPart> gene(first, next);
        if (std::ranges::any_of(gene, &CodingPart::pseudo)) {
            ++pseudogenes;
            continue;
        }
        if (order == PartOrder::any) order_as_read(gene, bases.size());
        join(gene, bases, joined);
        const std::size_t phase = std::min<std::size_t>(gene.front().phase, joined.size());
        usage.add_gene(SequenceView(joined).subspan(phase), code_of(gene.front(), file_name, default_code));
    }
    return pseudogenes;
}
}  // namespace plasmob
