"""Tables and GFF3 lines as plasmob writes them, for the report's tests."""
import urllib.parse
from collections.abc import Iterable
from typing import Any

FAMILIES = [f"MOB{letter}" for letter in "BCFHLMPQTV"] + ["non-mob"]
MOB_SCORES = " ".join(f"{family.lower()}_score" for family in FAMILIES)
SHARED = "mobility relaxases markers evidence known chromosome_score note sample"
TRANS = f"id length score class {SHARED}"
MOB = f"id class {MOB_SCORES} length {SHARED}"
CLASSIFY = ("id length topology origin mob trans mobility replicons relaxases mpf orit nearest "
            "nearest_distance host evidence known depth plasmid_score chromosome_score virus_score "
            f"eukaryote_score trans_score {MOB_SCORES} markers note sample")
RECON = f"{CLASSIFY} contigs copy_number deciding_contig genes"
PROFILE = "sample level class contigs bases share low high depth_share"
WINDOWS = "#id start end class score chromosome_score sample"
IEA = "id length genes codons iea_A iea_stop iea_mean n_A n_stop sample"
Row = dict[str, Any]


def table(header: str, rows: Iterable[Row]) -> str:
    names = header.split()
    lines = [names, *([str(row.get(name, "NA")) for name in names] for row in rows)]
    return "".join("\t".join(cells) + "\n" for cells in lines)


def call(name: str, length: int = 1000, family: str = "non-mob", **cells: Any) -> Row:
    """A plasmid's row for `classify`. One with a family holds that relaxase."""
    mobile = family != "non-mob"
    row: Row = {f"{other.lower()}_score": int(other == family) for other in FAMILIES}
    row |= dict(id=name, length=length, sample="s", origin="plasmid", plasmid_score=0.9, chromosome_score=0.1,
                mob=family, trans=("" if mobile else "non-") + "transmissible",
                trans_score=0.98 if mobile else 0.1, evidence="homology", known=0.5)
    if mobile:
        row |= dict(relaxases=family, markers=f"{family}:0.80", evidence="relaxase")
    return row | cells


def chromosome(name: str, length: int, **cells: Any) -> Row:
    row = dict(id=name, length=length, sample="s", origin="chromosome", plasmid_score=0, chromosome_score=1)
    return row | cells


def as_trans(row: Row) -> Row:
    return row | {"class": row["trans"], "score": row["trans_score"]}


def as_mob(row: Row) -> Row:
    return row | {"class": row["mob"]}


def feature(name: str, start: int, end: int, label: str = "MOBF", sample: str = "s",
            kind: str = "protein_match") -> str:
    name, label, sample = (urllib.parse.quote(text, safe="") for text in (name, label, sample))
    return (f"{name}\tplasmob\t{kind}\t{start}\t{end}\t99\t+\t.\t"
            f"ID=1;Name={label};sample={sample};identity=0.950;coverage=1.000;confidence=0.80\n")
