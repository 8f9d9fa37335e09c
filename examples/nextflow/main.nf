// nextflow run main.nf --samples samples.tsv
include { PLASMOB_BIN } from './modules/plasmob/bin/main'
include { PLASMOB_CLASSIFY } from './modules/plasmob/classify/main'
include { PLASMOB_PROFILE } from './modules/plasmob/profile/main'
include { PLASMOB_RECON } from './modules/plasmob/recon/main'
include { PLASMOB_REPORT } from './modules/plasmob/report/main'

workflow METAGENOMES {
    take:
    contigs
    bins

    main:
    PLASMOB_CLASSIFY(contigs)
    PLASMOB_PROFILE(PLASMOB_CLASSIFY.out.tsv)
    PLASMOB_BIN(PLASMOB_CLASSIFY.out.tsv.join(bins))

    emit:
    PLASMOB_CLASSIFY.out.tsv.mix(PLASMOB_BIN.out.tsv)
}

workflow ISOLATES {
    take:
    drafts

    main:
    PLASMOB_RECON(drafts)

    emit:
    PLASMOB_RECON.out.tsv
}

workflow {
    def sheet = file(params.samples, checkIfExists: true)
    def rows = channel.of(sheet).splitCsv(header: true, sep: '\t')
    def contigs = rows.filter { row -> row.contigs }.map { row -> [[id: row.sample], sheet.resolveSibling(row.contigs)] }
    def bins = rows.filter { row -> row.bins }.map { row -> [[id: row.sample], sheet.resolveSibling(row.bins)] }
    def drafts = rows.filter { row -> row.draft }.map { row ->
        [[id: row.sample], sheet.resolveSibling(row.draft), row.amr ? sheet.resolveSibling(row.amr) : []]
    }

    def tables = METAGENOMES(contigs, bins).mix(ISOLATES(drafts))
    PLASMOB_REPORT(tables.map { _meta, table -> table }.collect().map { all -> [[id: 'plasmob'], all] })
}
