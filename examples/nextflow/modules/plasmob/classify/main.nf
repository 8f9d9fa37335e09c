process PLASMOB_CLASSIFY {
    tag "${meta.id}"
    label 'process_low'

    input:
    tuple val(meta), path(contigs)

    output:
    tuple val(meta), path("*.classify.tsv"), emit: tsv
    tuple val(meta), path("*.genes.gff3"), emit: genes, optional: true
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    def sample = meta.id.toString().replace("'", "'\\''")
    // --signature-only searches for no genes, and so refuses --genes.
    def genes = args.contains('--signature-only') ? '' : "--genes './${prefix}.genes.gff3'"
    """
    plasmob classify \\
        ${args} \\
        --threads ${task.cpus} \\
        --sample '${sample}' \\
        ${genes} \\
        --output './${prefix}.classify.tsv' \\
        ./${contigs}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """

    stub:
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    touch './${prefix}.classify.tsv' './${prefix}.genes.gff3'

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """
}
