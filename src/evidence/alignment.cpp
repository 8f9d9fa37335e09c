#include "plasmob/evidence/alignment.hpp"

#include <parasail.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <stdexcept>

namespace plasmob {
namespace {
/// parasail's opening cost covers the gap's first residue.
constexpr int first_gap_cost = gap_open + gap_extension;

const parasail_matrix_t* matrix() {
    static const parasail_matrix_t* const found = parasail_matrix_lookup("blosum62");
    return found;
}

template <class T>
auto owned(T* pointer, void (*release)(T*)) {
    if (pointer == nullptr) throw std::bad_alloc();
    return std::unique_ptr<T, void (*)(T*)>(pointer, release);
}

auto run(parasail_function_t* function, std::string_view query, std::string_view reference) {
    return owned(function(query.data(), static_cast<int>(query.size()), reference.data(),
                          static_cast<int>(reference.size()), first_gap_cost, gap_extension, matrix()),
                 parasail_result_free);
}

/// parasail picks each function's instruction set at its first call, without a lock.
void choose_instructions() {
    [[maybe_unused]] static const bool chosen =
        run(parasail_sw_striped_16, "A", "A") && run(parasail_sw_trace_striped_16, "A", "A");
}

std::string_view part_of(std::string_view protein, Interval part) {
    return protein.substr(part.begin, part.length());
}

/// The best score and where its alignment ends: both intervals begin at 0.
Alignment align(std::string_view query, std::string_view reference) {
    choose_instructions();
    const auto result = run(parasail_sw_striped_16, query, reference);
    return {parasail_result_get_score(result.get()),
            {0, static_cast<std::size_t>(parasail_result_get_end_query(result.get()) + 1)},
            {0, static_cast<std::size_t>(parasail_result_get_end_ref(result.get()) + 1)}};
}
}  // namespace

const SubstitutionScores& blosum62() {
    static const SubstitutionScores scores = [] {
        SubstitutionScores table{};
        const auto& source = *matrix();
        for (int a = 'A'; a <= 'Z'; ++a) {
            for (int b = 'A'; b <= 'Z'; ++b) {
                table[a % 32][b % 32] = static_cast<std::int8_t>(
                    source.matrix[source.mapper[a] * source.size + source.mapper[b]]);
            }
        }
        return table;
    }();
    return scores;
}

Alignment find_end(std::string_view query, std::string_view reference, const Alignment& reach) {
    const Alignment found = align(part_of(query, reach.query), part_of(reference, reach.reference));
    return {found.score,
            {reach.query.begin, reach.query.begin + found.query.end},
            {reach.reference.begin, reach.reference.begin + found.reference.end}};
}

Alignment find_start(std::string_view query, std::string_view reference, Alignment alignment) {
    // Of equally good alignments parasail gives the one that ends first, so no other lies within these ends.
    const auto backwards = [](std::string_view protein) {
        return std::string(protein.rbegin(), protein.rend());
    };
    const Alignment back =
        align(backwards(part_of(query, alignment.query)), backwards(part_of(reference, alignment.reference)));
    alignment.query.begin = alignment.query.end - back.query.end;
    alignment.reference.begin = alignment.reference.end - back.reference.end;
    return alignment;
}

float identity_of(std::string_view query, std::string_view reference) {
    choose_instructions();
    const auto result = run(parasail_sw_trace_striped_16, query, reference);
    const auto cigar =
        owned(parasail_result_get_cigar(result.get(), query.data(), static_cast<int>(query.size()),
                                        reference.data(), static_cast<int>(reference.size()), matrix()),
              parasail_cigar_free);
    std::size_t columns = 0;
    std::size_t identical = 0;
    for (const std::uint32_t step : std::span(cigar->seq, cigar->len)) {
        const char operation = parasail_cigar_decode_op(step);
        // An alignment that starts at the first residue of one protein is padded with a gap to that of the
        // other.
        if (columns == 0 && (operation == 'I' || operation == 'D')) continue;
        columns += parasail_cigar_decode_len(step);
        if (operation == '=') identical += parasail_cigar_decode_len(step);
    }
    return static_cast<float>(identical) / static_cast<float>(std::max<std::size_t>(columns, 1));
}

double bit_score(int score) {
    constexpr double lambda = 0.267;
    constexpr double k = 0.041;
    return (lambda * score - std::log(k)) / std::numbers::ln2;
}

double e_value(int score, std::size_t query_length, std::size_t database_length) {
    return static_cast<double>(query_length) * static_cast<double>(database_length) *
           std::exp2(-bit_score(score));
}
}  // namespace plasmob
