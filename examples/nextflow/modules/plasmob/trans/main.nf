process PLASMOB_TRANS {
    tag "${meta.id}"
    label 'process_low'

    input:
    tuple val(meta), path(contigs)

    output:
    tuple val(meta), path("*.trans.tsv"), emit: tsv
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    def sample = meta.id.toString().replace("'", "'\\''")
    """
    plasmob trans \\
        ${args} \\
        --threads ${task.cpus} \\
        --sample '${sample}' \\
        --output './${prefix}.trans.tsv' \\
        ./${contigs}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """

    stub:
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    touch './${prefix}.trans.tsv'

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """
}
