#include "plasmob/calls/mob_typer.hpp"

#include "plasmob/base/text.hpp"
#include "support/catch.hpp"

namespace plasmob::testing {
namespace {
std::string row_of(const Call& call) {
    TableWriter table;
    write_mob_typer_row(table, "p1", call, 2);
    return std::string(table.rows());
}

std::string mobility_of(const Call& call) {
    const std::string row = row_of(call);
    return std::string(split(row, '\t').at(13));
}
}  // namespace

TEST_CASE("the mob-typer table has MOB-suite's header and spellings", "[calls][mob-typer]") {
    TableWriter header(' ');
    write_mob_typer_header(header);
    CHECK(header.rows() ==
          "sample_id num_contigs size gc md5 rep_type(s) rep_type_accession(s) relaxase_type(s) "
          "relaxase_type_accession(s) mpf_type mpf_type_accession(s) orit_type(s) orit_accession(s) "
          "predicted_mobility mash_nearest_neighbor mash_neighbor_distance mash_neighbor_identification "
          "primary_cluster_id secondary_cluster_id predicted_host_range_overall_rank "
          "predicted_host_range_overall_name observed_host_range_ncbi_rank observed_host_range_ncbi_name "
          "reported_host_range_lit_rank reported_host_range_lit_name associated_pmid(s)\n");

    Call call;
    call.length = 5000;
    CHECK(row_of(call) == "p1\t2\t5000\t" + joined(std::vector<std::string>(23, "-"), "\t") + "\n");
    call.markers = {
        {Gene::mobv, 1}, {Gene::virb4, 1}, {Gene::mobl, 0.9F}, {Gene::mobp, 0.8F}, {Gene::mobq, 0.2F}};
    call.mobility = Mobility::conjugative;
    call.typing.replicons = NameSet("IncR,IncFII(K)");
    call.typing.mpf = NameSet("T,F");
    call.typing.orit = NameSet("unknown,MOBL,MOBP");
    call.typing.nearest = "CP000648";
    call.typing.nearest_distance = 0.0125F;
    call.typing.host = "Klebsiella";
    CHECK(row_of(call) ==
          "p1\t2\t5000\t-\t-\tIncFII(K),IncR\t-\tMOBP,MOBP,MOBV\t-\tMPF_F\t-\tMOBP,MOB_unknown\t-"
          "\tconjugative\t"
          "CP000648\t0.0125\t-\t-\t-\t-\tKlebsiella\t-\t-\t-\t-\t-\n");
}

TEST_CASE("mob-typer's mobility follows MOB-suite where a call says enough", "[calls][mob-typer]") {
    Call call;
    call.mobility = Mobility::no_relaxase;
    CHECK(mobility_of(call) == "non-mobilizable");
    call.mobility = Mobility::orit_only;
    CHECK(mobility_of(call) == "mobilizable");
    call.mobility = Mobility::unknown;
    CHECK(mobility_of(call) == "-");
    call.markers = {{Gene::mobf, 1}};
    CHECK(mobility_of(call) == "mobilizable");
    call.origin = Origin::chromosome;
    CHECK(mobility_of(call) == "-");
}
}  // namespace plasmob::testing
