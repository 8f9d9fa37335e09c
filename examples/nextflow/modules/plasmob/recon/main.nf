process PLASMOB_RECON {
    tag "${meta.id}"
    label 'process_low'

    input:
    tuple val(meta), path(draft), path(amr)

    output:
    tuple val(meta), path("*.recon.tsv"), emit: tsv
    tuple val(meta), path("*.members.tsv"), emit: members
    tuple val(meta), path("*.plasmids"), emit: fasta
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    def sample = meta.id.toString().replace("'", "'\\''")
    def genes = amr ? "--amr ./${amr}" : ''
    """
    plasmob recon \\
        ${args} \\
        --threads ${task.cpus} \\
        --sample '${sample}' \\
        ${genes} \\
        --members './${prefix}.members.tsv' \\
        --fasta './${prefix}.plasmids' \\
        --output './${prefix}.recon.tsv' \\
        ./${draft}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """

    stub:
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    touch './${prefix}.recon.tsv' './${prefix}.members.tsv'
    mkdir './${prefix}.plasmids'

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """
}
