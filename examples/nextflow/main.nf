// nextflow run main.nf --samples samples.tsv
include { PLASMOB_BIN } from './modules/plasmob/bin/main'
include { PLASMOB_IEA } from './modules/plasmob/iea/main'
include { PLASMOB_MOB } from './modules/plasmob/mob/main'
include { PLASMOB_REPORT } from './modules/plasmob/report/main'
include { PLASMOB_TRANS } from './modules/plasmob/trans/main'

workflow {
    def sheet = file(params.samples, checkIfExists: true)
    def rows = channel.of(sheet).splitCsv(header: true, sep: '\t')
    def contigs = rows.map { row -> [[id: row.sample], sheet.resolveSibling(row.contigs)] }
    def bins = rows.filter { row -> row.bins }.map { row -> [[id: row.sample], sheet.resolveSibling(row.bins)] }

    PLASMOB_TRANS(contigs)
    PLASMOB_MOB(contigs)
    PLASMOB_IEA(contigs)
    PLASMOB_BIN(PLASMOB_MOB.out.tsv.join(bins))

    def tables = PLASMOB_TRANS.out.tsv.mix(PLASMOB_MOB.out.tsv, PLASMOB_IEA.out.tsv, PLASMOB_BIN.out.tsv)
    PLASMOB_REPORT(tables.map { _meta, table -> table }.collect().map { all -> [[id: 'plasmob'], all] })
}
